pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

add_library(inarow_protocol STATIC
  fields.cpp ids.cpp json_value.cpp messages.cpp names.cpp request.cpp tournament_messages.cpp)
target_include_directories(inarow_protocol PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(inarow_protocol
  PUBLIC inarow::engine fmt::fmt
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::utf8proc)
