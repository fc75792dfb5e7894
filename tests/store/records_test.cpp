// Records as bytes: older and newer ones, and damaged ones.
#include <doctest/doctest.h>

#include "server/store/records/damaged.hpp"
#include "server/store/records/encoding.hpp"
#include "server/store/records/from_records.hpp"
#include "server/store/records/to_records.hpp"
#include "tests/store/every_field.hpp"

namespace inarow::testing {
namespace {

using namespace std::string_literals;
using std::tuple;

template <class Value>
std::string packed(const Value& value) {
  msgpack::sbuffer buffer;
  msgpack::pack(buffer, value);
  return {buffer.data(), buffer.size()};
}

GameLog log_in(std::string_view bytes) {
  GameLog log;
  for (const stored::GameEntry& entry : stored::decode_game_entries(bytes)) stored::append_event(log, entry);
  return log;
}

std::string bytes_of(const GameLog& log) {
  std::string bytes;
  std::int64_t last_unix_ms = 0;
  for (int sequence = 0; const GameEvent& event : log) {
    stored::append_entry(bytes, last_unix_ms, stored::to_entry(GameChange{{}, sequence++, event}));
  }
  return bytes;
}

std::string sample_bytes(std::mt19937_64& random) {
  GameLog log;
  add_one_of_each(log, random);
  return bytes_of(log);
}

const event::Created first_event{.id = {GameNumber{5}, 9}, .settings = {.rules = {15, 5}}, .unix_ms = 1000};

TEST_CASE("a record from before a field was added reads with that field's default") {
  const auto variant = tuple(15, 15, 5);
  const auto record = tuple(tuple(5, 9), tuple<decltype(variant)>(variant));
  const std::string bytes = packed(tuple(1, 0, 1000, record)) + packed(tuple(3, 1, 20, tuple(7, 8)));
  CHECK(every_field(log_in(bytes)) == every_field(GameLog{first_event, event::Moved{{7, 8}, 0, 1020}}));
}

TEST_CASE("fields that a later version added are skipped") {
  const auto record = tuple(7, 8, 500, "later", tuple(1, 2));
  const std::string bytes = bytes_of({first_event}) + packed(tuple(3, 1, 20, record, true));
  CHECK(every_field(log_in(bytes)) == every_field(GameLog{first_event, event::Moved{{7, 8}, 500, 1020}}));
}

TEST_CASE("a move is stored as its code, sequence number, elapsed time and record") {
  const std::string bytes = bytes_of({first_event, event::Moved{{7, 8}, 0, 1020}});
  CHECK(bytes.substr(bytes_of({first_event}).size()) == "\x94\x03\x01\x14\x93\x07\x08\x00"s);
}

TEST_CASE("a move reads back with numbers of every width") {
  for (int bits = 0; bits < 40; ++bits) {
    for (const std::int64_t number :
         {(std::int64_t{1} << bits) - 1, std::int64_t{1} << bits, std::int64_t{-bits}}) {
      const GameLog log{first_event, event::Moved{{7, 99}, number, 1000 + number},
                        event::Moved{{1, 2}, 3, 1000}};
      CHECK(every_field(log_in(bytes_of(log))) == every_field(log));
    }
  }
}

TEST_CASE("a log is damaged if an event is missing, repeated, unknown or has an unknown code") {
  const auto with = [](const auto& entry) { return log_in(bytes_of({first_event}) + packed(entry)); };
  CHECK(with(tuple(4, 1, 0, tuple(0, 1))).size() == 2);
  CHECK_THROWS_AS(with(tuple(4, 2, 0, tuple(0, 1))), stored::Damaged);
  CHECK_THROWS_AS(with(tuple(4, 0, 0, tuple(0, 1))), stored::Damaged);
  CHECK_THROWS_AS(with(tuple(63, 1, 0, tuple(0, 1))), stored::Damaged);
  CHECK_THROWS_AS(with(tuple(4, 1, 0, tuple(0, 2))), stored::Damaged);
  CHECK_THROWS_AS(log_in(bytes_of({event::Moved{}})), stored::Damaged);
}

TEST_CASE("any cut of an event is damage") {
  const std::string bytes = bytes_of({first_event, event::Moved{{7, 8}, 70'000, 2000}});
  for (std::size_t size = 1; size < bytes.size(); ++size) {
    if (size == bytes_of({first_event}).size()) continue;
    CHECK_THROWS_AS(log_in(bytes.substr(0, size)), stored::Damaged);
  }
}

TEST_CASE("a length that the bytes cannot fill is damage, and asks for no memory") {
  for (const char* huge : {"\xDD\xFF\xFF\xFF\xFF", "\xDF\xFF\xFF\xFF\xFF", "\xDB\xFF\xFF\xFF\xFF"}) {
    CHECK_THROWS_AS(log_in(huge), stored::Damaged);
  }
  CHECK_THROWS_AS(log_in(std::string(100'000, '\x91')), stored::Damaged);
}

TEST_CASE("a changed byte gives a log or Damaged, and no other error") {
  std::mt19937_64 random(2);
  int damaged = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    std::string bytes = sample_bytes(random);
    bytes[random() % bytes.size()] = static_cast<char>(random());
    try {
      log_in(bytes);
    } catch (const stored::Damaged&) {
      ++damaged;
    }
  }
  CHECK(damaged > 1000);
}

}  // namespace
}  // namespace inarow::testing
