inarow_test(server
  SOURCES announcements.cpp audit.cpp careless_clients.cpp clock_test.cpp downtime_test.cpp disk.cpp fairness.cpp
          formats_test.cpp lobby_test.cpp owner_test.cpp
          rig.cpp roll_call_test.cpp scene.cpp scoring_test.cpp service_test.cpp simulation_test.cpp
          sleeping_clocks_test.cpp tournament_test.cpp
          cluster/bus_test.cpp cluster/cluster_simulation_test.cpp cluster/link_test.cpp
          cluster/machine.cpp cluster/node_test.cpp cluster/punctual_player.cpp cluster/services.cpp
  LIBRARIES inarow_cluster inarow_store)

# The end-to-end tests compile this themselves. It is listed so that it is linted.
add_library(system_faults OBJECT EXCLUDE_FROM_ALL ../e2e/support/system_faults.cpp)
