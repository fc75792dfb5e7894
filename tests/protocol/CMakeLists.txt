inarow_test(protocol SOURCES encoding_test.cpp request_test.cpp
            LIBRARIES inarow_protocol nlohmann_json::nlohmann_json)
