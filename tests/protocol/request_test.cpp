#include "protocol/request.hpp"

#include <doctest/doctest.h>

#include "protocol/names.hpp"

namespace inarow {
namespace {

// "ok", or the error's code and field.
std::string verdict_on(std::string_view text) {
  const Request request = decode_request(text);
  const auto* refusal = std::get_if<Refusal>(&request.body);
  if (refusal == nullptr) return "ok";
  return std::string(name_of(refusal->code)) + (refusal->field ? " " + *refusal->field : "");
}

std::string move_with(const std::string& row) {
  return R"({"type":"move","game":"g","col":0,"row":)" + row + "}";
}

int row_of(const std::string& row) {
  return std::get<request::Move>(std::get<request::OnGame>(decode_request(move_with(row)).body)).row.value();
}

TEST_CASE("a row is a whole number, never rounded or wrapped") {
  for (const char* row : {"4.7", "true", "\"1\"", "[1]", "1e999"}) {
    CHECK(verdict_on(move_with(row)) == "bad_field row");
  }
  CHECK(row_of("1.0") == 1);
  CHECK(row_of("2e0") == 2);
  CHECK(row_of("-1") == -1);
  for (const char* row : {"4294967297", "18446744073709551617", "1e300"})
    CHECK(row_of(row) > Settings::max_size);
}

TEST_CASE("only one JSON object of bounded depth is read") {
  using namespace std::string_view_literals;
  const auto nested = [](int depth) {
    return R"({"type":"ping","a":)" + std::string(depth - 1, '[') + std::string(depth - 1, ']') + "}";
  };
  CHECK(verdict_on(nested(8)) == "ok");
  CHECK(verdict_on(nested(9)) == "bad_json");
  CHECK(verdict_on(" {\"type\":\"ping\"}\r\n") == "ok");
  for (const auto text : {""sv, "[]"sv, "7"sv, "1e999"sv, "{"sv, "{}{}"sv, "{\"type\":\"ping\"}\0x"sv,
                          "{\"type\":\"\xFF\"}"sv}) {
    CHECK(verdict_on(text) == "bad_json");
  }
  for (const auto* text : {"{}", R"({"type":7})", R"({"type":"dance"})", R"({"type":"tournament_dance"})"}) {
    CHECK(verdict_on(text) == "unknown_type");
  }
}

TEST_CASE("an unknown field is a mistake only beside settings") {
  CHECK(verdict_on(R"({"type":"hello","colour":"red","name":null})") == "ok");
  CHECK(verdict_on(R"({"type":"seek","szie":4})") == "bad_field szie");
  CHECK(verdict_on(R"({"type":"seek","time":{"move_ms":500,"extra":1}})") == "bad_field time");
  CHECK(verdict_on(R"({"type":"seek","time":{"move_ms":500,"initial_ms":500}})") == "bad_field time");
  CHECK(verdict_on(R"({"type":"seek","size":4,"k":5})") == "bad_field k");
}

TEST_CASE("openings must be legal and leave the game open") {
  const auto with = [](const std::string& openings) {
    return verdict_on(R"({"type":"tournament_create","name":"Cup","openings":)" + openings + "}");
  };
  CHECK(with("[[[0,0],[1,1]],[]]") == "ok");
  for (const char* openings :
       {"[[0,0]]", "[[[0,0],[0,0]]]", "[[[3,0]]]", "[[[0,0],[1,0],[0,1],[1,1],[0,2]]]"}) {
    CHECK(with(openings) == "bad_field openings");
  }
}

TEST_CASE("names are trimmed and composed, and must show something") {
  CHECK(clean_name(" \u00A0Zoe\u0308\n", 32) == "Zo\u00EB");
  CHECK(clean_name("👩\u200D🚀", 3) == "👩\u200D🚀");
  CHECK_FALSE(clean_name("👩\u200D🚀", 2));
  CHECK_FALSE(clean_name(std::string_view("a\0b", 3), 32));
  for (const char* name :
       {"", "  ", "\u200B\u200D", "\u3164", "\u2800", "\u0301", "a\tb", "a\u2028b", "\xC3"}) {
    CHECK_FALSE(clean_name(name, 32));
  }
  CHECK_FALSE(clean_name(std::string{'a', '\xE2', '\x80', '\xAE', 'b'}, 32));
}

}  // namespace
}  // namespace inarow
