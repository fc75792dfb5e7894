// The ids of games, players and tournaments, and their spelling.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace inarow {

// The secret makes an id unguessable. The number makes it unique, and lets the store append rows
// instead of scattering them, so a game costs the same however many came before it.
struct Id {
  static constexpr int secret_bits = 50;

  std::int64_t number = 0;  // from 1
  std::int64_t secret = 0;

  friend bool operator==(const Id&, const Id&) = default;
};

// Ten base-32 digits of secret, then the number.
void append_id(std::string& out, Id id);
std::string to_string(Id id);
std::optional<Id> parse_id(std::string_view text);

struct GameId : Id {};
struct PlayerId : Id {};
struct TournamentId : Id {};

template <class Kind>
std::optional<Kind> parse_id_as(std::string_view text) {
  const auto id = parse_id(text);
  return id ? std::optional(Kind{*id}) : std::nullopt;
}

}  // namespace inarow
