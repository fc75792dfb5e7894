// The bodies of the owner's requests to /api/admin/ACT, and of their answers.
#pragma once

#include <variant>

#include "protocol/ids.hpp"
#include "protocol/json/write_fields.hpp"
#include "protocol/refusal.hpp"

namespace inarow::admin {

enum class Act : std::uint8_t { find, bans, rename, unlock, ban, unban, erase, end };

constexpr auto words_of(Act) {
  return words("find", "bans", "rename", "unlock", "ban", "unban", "erase", "end");
}

struct Request {
  std::optional<std::string> text;    // to find
  std::optional<std::string> player;  // an id, or a whole name
  std::optional<std::string> name;
  std::optional<std::string> addresses;  // to ban or unban, in place of a player
  std::optional<std::string> tournament;
};
BOOST_DESCRIBE_STRUCT(Request, (), (text, player, name, addresses, tournament))

// A request that this gives has just the fields that its act needs.
std::variant<Request, Refusal> decode(Act act, std::string_view body);

struct Player {
  PlayerId id;
  std::string name;
  bool bot = false;
  bool online = false;
  bool name_locked = false;
  bool banned = false;
  bool erased = false;
  std::optional<std::string> address;
};
BOOST_DESCRIBE_STRUCT(Player, (), (id, name, bot, online, name_locked, banned, erased, address))

// What was found, or what was acted on.
struct Answer {
  std::vector<Player> players;
  bool more = false;
  std::vector<std::string> addresses;
  std::optional<TournamentId> tournament;
};
BOOST_DESCRIBE_STRUCT(Answer, (), (players, more, addresses, tournament))

template <class Struct>
void write_json(JsonWriter& json, const Struct& owner) {
  json.object([&] { write_fields(json, owner); });
}

}  // namespace inarow::admin
