inarow_test(server
  SOURCES audit.cpp service_test.cpp rig.cpp scoring_test.cpp simulation_test.cpp store_test.cpp visitors_test.cpp
  LIBRARIES inarow_store inarow_visitors)
