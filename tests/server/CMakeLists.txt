inarow_test(server
  SOURCES announcements.cpp audit.cpp careless_clients.cpp clock_test.cpp rig.cpp scoring_test.cpp
          service_test.cpp simulation_test.cpp
  LIBRARIES inarow_store)
