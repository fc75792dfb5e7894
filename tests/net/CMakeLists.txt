inarow_test(net
  SOURCES addresses_test.cpp fairness_test.cpp origin_test.cpp output_buffer_test.cpp
          router_test.cpp shutdown_test.cpp sockets_test.cpp
  LIBRARIES inarow_net_logic inarow_sockets)
