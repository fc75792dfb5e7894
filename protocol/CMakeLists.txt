pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

add_library(inarow_protocol STATIC
  admin.cpp
  given_rules.cpp ids.cpp illegal_moves.cpp json/checked_fields.cpp json/json_value.cpp message_reader.cpp
  names.cpp request_reader.cpp request_writer.cpp standings_csv.cpp time_fields.cpp)
target_include_directories(inarow_protocol PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(inarow_protocol
  PUBLIC Boost::headers inarow::engine fmt::fmt
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::utf8proc)
