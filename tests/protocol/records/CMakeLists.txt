inarow_test(records
  SOURCES exports_test.cpp notations_test.cpp published_test.cpp record_test.cpp sgf_test.cpp
  LIBRARIES inarow_records nlohmann_json::nlohmann_json)
