inarow_test(protocol SOURCES asyncapi_test.cpp encoding_test.cpp request_test.cpp round_trip_test.cpp
            LIBRARIES inarow_protocol nlohmann_json::nlohmann_json)
