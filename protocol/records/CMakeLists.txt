find_package(ICU REQUIRED COMPONENTS i18n uc)

add_library(inarow_records STATIC encoding.cpp fields.cpp json.cpp psq.cpp record.cpp table.cpp text.cpp)
target_include_directories(inarow_records PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(inarow_records
  PUBLIC inarow::engine
  PRIVATE Boost::headers fmt::fmt ICU::i18n ICU::uc nlohmann_json::nlohmann_json)
