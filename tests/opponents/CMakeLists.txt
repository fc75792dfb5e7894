inarow_test(opponents
  SOURCES fair_queue_test.cpp review_pool_test.cpp search_pool_test.cpp
  LIBRARIES inarow_opponents)
