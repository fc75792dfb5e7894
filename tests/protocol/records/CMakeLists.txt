inarow_test(records SOURCES record_test.cpp LIBRARIES inarow_records)
