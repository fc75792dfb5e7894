find_package(spdlog REQUIRED)

add_subdirectory(play)
add_subdirectory(store)
add_subdirectory(net)
add_subdirectory(cluster)

add_library(inarow_worker STATIC worker.cpp)
target_link_libraries(inarow_worker PUBLIC inarow_play Threads::Threads)

add_library(inarow_opponents STATIC
  opponents/fair_queue.cpp opponents/fair_workers.cpp opponents/review_pool.cpp opponents/search_pool.cpp)
target_link_libraries(inarow_opponents PUBLIC inarow_worker)

add_library(inarow_server STATIC lone_backend.cpp node_backend.cpp server.cpp)
target_link_libraries(inarow_server
  PUBLIC inarow_cluster inarow_net inarow_opponents inarow_store
  PRIVATE OpenSSL::Crypto spdlog::spdlog)
