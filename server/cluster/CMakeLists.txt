pkg_check_modules(nats REQUIRED IMPORTED_TARGET libnats)

add_library(inarow_cluster STATIC
  bus_options.cpp callers.cpp channel.cpp follower.cpp leader.cpp leadership.cpp messages.cpp nats_bus.cpp node.cpp
  remote_node.cpp remote_nodes.cpp)
target_compile_definitions(inarow_cluster PRIVATE MSGPACK_NO_BOOST)
target_link_libraries(inarow_cluster
  PUBLIC inarow_play spdlog::spdlog
  PRIVATE Boost::url msgpack::cxx PkgConfig::nats Threads::Threads)
