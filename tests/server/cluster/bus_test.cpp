// The bus's messages and addresses.
#include <doctest/doctest.h>
#include <fmt/ranges.h>

#include "server/cluster/bus_options.hpp"
#include "server/cluster/messages.hpp"
#include "server/play/ports/opponents.hpp"
#include "server/play/ports/sink.hpp"
#include "server/play/question.hpp"

namespace inarow::cluster {
namespace {

std::string hex_of(std::string_view bytes) {
  return fmt::format("{:02x}", fmt::join(std::vector<unsigned char>(bytes.begin(), bytes.end()), ""));
}

template <class Value>
std::string hex_after_round_trip(const Value& value) {
  return hex_of(pack(unpack<Value>(pack(value))));
}

TEST_CASE("the bus's bytes change only with its version") {
  REQUIRE(bus_version == 1);
  const GameId game{GameNumber{7}, 8};
  const message::Clock clock{{100, 200}, true};
  CHECK(hex_of(encode(decode(encode(Echo{})))) == "01920090");
  CHECK(hex_of(encode(decode(encode(Announcement{1, 2})))) == "019201920102");
  CHECK(hex_of(encode(decode(encode(Piece{{1, 2, 3, 4}, 5, true, "ab"})))) == "01920294940102030405c3a26162");
  CHECK(hex_after_round_trip(Turn{{{Kind::search, 1, 2}}, "ab"}) == "929193100102a26162");
  CHECK(hex_after_round_trip(Expulsion::interrupted) == "03");
  CHECK(hex_after_round_trip(Question(
            LiveQuestion{{PlayerNumber{1}}, {{game, {{1, 2}}, Side::o, Phase::choose, clock}}, 3, true})) ==
        "92009491019195920708919201020101929264ccc8c303c3");
  CHECK(hex_after_round_trip(Question(TournamentQuestion{{TournamentNumber{1}, 2}, true})) ==
        "920192920102c3");
  CHECK(hex_after_round_trip(Question(ActOnPlayer{ActOnPlayer::Kind::erase, {PlayerNumber{1}, 2}, "a"})) ==
        "920292009304920102a161");
  CHECK(hex_after_round_trip(Question(AddressBan{AddressRange::parse("::/1").value(), false})) ==
        "9202920192a43a3a2f31c2");
  CHECK(hex_after_round_trip(Question(EndTournament{{TournamentNumber{1}, 2}})) == "9202920291920102");
  CHECK(
      hex_after_round_trip(std::optional(Findings{
          {{true, "a"}}, {{clock, 5}}, {game}, {"b"}, "c", Refusal{ErrorCode::name_locked, "d", "e", 6}})) ==
      "969192c3a1619192929264ccc8c3059192070891a162a163941fa164a16506");
  CHECK(hex_after_round_trip(SearchJob{
            game.number,
            1,
            Rules{.k = 4, .rule = Rule::renju, .gravity = true, .opening_rule = OpeningRule::swap2}.on_board(
                6, 7),
            {{1, 2}},
            Side::o,
            true,
            Phase::place,
            Level::hard,
            "a",
            Duration(3),
            Duration(4),
            5}) == "9c070196070402c300019192010201c30004a161030405");
  CHECK(hex_after_round_trip(SearchResult{game.number, 1, Cell{2, 3}, true, Choice::more}) ==
        "950701920203c302");
}

TEST_CASE("a message of another version, or cut short, is refused") {
  std::string message = encode(Piece{{1, 2, 3, 4}, 5, true, "ab"});
  for (std::size_t size = 0; size < message.size(); ++size)
    CHECK_THROWS_AS(decode(message.substr(0, size)), Unreadable);
  CHECK_THROWS_AS(unpack<Turn>("\xdd\xff\xff\xff\xff"), Unreadable);
  message.front() = 2;
  CHECK_THROWS_WITH(decode(message), "its version is 2, and this node's is 1. Upgrade every node");
}

TEST_CASE("a bus's credentials are kept apart from its servers") {
  const BusAddress address = parse_bus_address("nats://ann:p%40ss%2Cw@one:4222, tls://[::1]").value();
  CHECK(address.servers == std::vector<std::string>{"nats://one:4222", "tls://[::1]"});
  CHECK(address.requires_tls);
  CHECK(address.user == "ann");
  CHECK(address.password == "p@ss,w");
  CHECK_FALSE(parse_bus_address("nats://token@one").value().password);
  for (const std::string wrong : {"", "one:4222", "http://one", "nats://", "nats://one,", "nats://one:70000",
                                  "nats://ann:pa,ss@one", "nats://ann:12/ss@one", "nats://ann:12#ss@one"}) {
    INFO(wrong);
    CHECK_FALSE(parse_bus_address(wrong));
  }
}

}  // namespace
}  // namespace inarow::cluster
