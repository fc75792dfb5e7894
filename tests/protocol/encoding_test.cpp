#include <doctest/doctest.h>

#include <nlohmann/json.hpp>
#include <random>

#include "protocol/json/json_writer.hpp"
#include "protocol/tournament_messages.hpp"

namespace inarow {
namespace {

using Json = nlohmann::json;
using Random = std::mt19937_64;

std::string any_text(Random& random) {
  static constexpr auto wide = words("é", "語", "😀", "\u2028", "\\u0041", "\"", "\\");
  std::string text;
  for (auto length = random() % 12; length > 0; --length) {
    text += random() % 4 == 0 ? std::string(wide.at(random() % wide.size()))
                              : std::string(1, static_cast<char>(random() % 128));
  }
  return text;
}

// Writes a random value, and returns the same value as nlohmann_json holds it.
Json write_any(JsonWriter& json, Random& random, int depth) {
  const auto both = [&](const auto& value) {
    json.value(value);
    return Json(value);
  };
  switch (random() % (depth < 4 ? 9 : 6)) {
    case 0: return both(any_text(random));
    case 1: return both(static_cast<std::int64_t>(random()) >> (random() % 64));
    case 2: return both(std::ldexp(static_cast<int>(random()), static_cast<int>(random() % 200) - 100));
    case 3: return both(random() % 2 == 0);
    case 4: return both(std::vector<std::string>(random() % 3, any_text(random)));
    case 5: json.value(std::optional<int>()); return nullptr;
    default: break;
  }
  Json object = Json::object();
  json.object([&] {
    for (auto member = random() % 4; member > 0; --member) {
      const std::string key = std::to_string(member);
      json.key(key);
      object[key] = write_any(json, random, depth + 1);
    }
  });
  return object;
}

TEST_CASE("whatever the writer writes, nlohmann_json reads back the same") {
  for (std::uint64_t seed = 1; seed <= 2000; ++seed) {
    Random random(seed);
    std::string text;
    JsonWriter json(text);
    const Json expected = write_any(json, random, 0);
    INFO(seed, ": ", text);
    REQUIRE(Json::parse(text) == expected);
  }
}

TEST_CASE("a move is written as the protocol shows it") {
  const message::Moved moved{{GameNumber{33}, 1},         2, Side::o, {0, 2}, Side::x, {}, {},
                             message::Clock{{5, 6}, true}};
  CHECK(to_json(moved) == R"({"type":"moved","game":"000000000111","ply":2,"side":"o","row":0,"col":2,)"
                          R"("turn":"x","clock":{"x":5,"o":6,"running":true}})");
}

TEST_CASE("an id has one spelling, which reads back") {
  Random random(1);
  for (int trial = 0; trial < 1000; ++trial) {
    const GameId id{static_cast<GameNumber>((random() >> (5 + random() % 59)) + 1),
                    static_cast<std::int64_t>(random() >> (64 - id_secret_bits))};
    REQUIRE(parse_id_as<GameId>(to_string(id)) == id);
  }
  for (const char* text : {"", "0123456789", "012345678901", "012345678A1", "01234567891zzzzzzzzzzzz"}) {
    CHECK_FALSE(parse_id_as<GameId>(text));
  }
}

TEST_CASE("a name in the CSV is never a formula, and never splits its row") {
  const auto row_of = [](const std::string& name) {
    const std::string csv = message::standings_csv({{.rank = 1, .player = {.name = name}, .points = 2.5}});
    return csv.substr(csv.find('\n') + 1, csv.find(",2.5,") - csv.find('\n') - 1);
  };
  CHECK(row_of("=1+1") == R"(1,"'=1+1")");
  CHECK(row_of("@home") == R"(1,"'@home")");
  CHECK(row_of(R"(a,"b";c)") == R"(1,"a,""b"";c")");
}

}  // namespace
}  // namespace inarow
