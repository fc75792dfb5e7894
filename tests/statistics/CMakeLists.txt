inarow_test(statistics
  SOURCES accuracy_test.cpp lead_test.cpp ratings_test.cpp simulation.cpp sprt_test.cpp
  LIBRARIES inarow_statistics inarow_pairing)
