find_path(LEMON_INCLUDE_DIR lemon/matching.h REQUIRED)

# LEMON 1.3.1 calls members of std::allocator that C++20 removed. Its matchings are headers alone, whereas
# its library would bring a linear programming solver along.
add_library(inarow_matching STATIC matching.cpp)
set_target_properties(inarow_matching PROPERTIES CXX_STANDARD 17)
target_compile_definitions(inarow_matching PRIVATE LEMON_ONLY_TEMPLATES)
target_include_directories(inarow_matching PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(inarow_matching SYSTEM PRIVATE ${LEMON_INCLUDE_DIR})

add_library(inarow_pairing STATIC look_ahead.cpp swiss_pairing.cpp)
target_link_libraries(inarow_pairing PUBLIC inarow::engine inarow_matching)
