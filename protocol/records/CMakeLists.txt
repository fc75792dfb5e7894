find_package(ICU REQUIRED COMPONENTS i18n uc)

add_library(inarow_records STATIC
  columns.cpp encoding.cpp exports.cpp fields.cpp json.cpp lettered.cpp psq.cpp record.cpp rule_words.cpp
  sgf.cpp sgf_tree.cpp table.cpp text.cpp verdict.cpp)
target_include_directories(inarow_records PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(inarow_records
  PUBLIC inarow::engine inarow_protocol
  PRIVATE Boost::headers fmt::fmt ICU::i18n ICU::uc nlohmann_json::nlohmann_json)
