// The numbers and ids of games, players, tournaments and seeks, and an id's spelling.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace inarow {

// Each counts from 1. Each is a type of its own, so that one cannot be passed for another.
enum class GameNumber : std::int64_t {};
enum class PlayerNumber : std::int64_t {};
enum class TournamentNumber : std::int64_t {};
enum class SeekNumber : std::int64_t {};

template <class Number>
constexpr std::int64_t value_of(Number number) {
  return static_cast<std::int64_t>(number);
}

inline constexpr int id_secret_bits = 50;

// The secret makes an id unguessable. The number makes it unique, and lets the store append rows
// instead of scattering them, so a game costs the same however many came before it.
template <class Number>
struct Id {
  Number number{};
  std::int64_t secret = 0;

  friend bool operator==(const Id&, const Id&) = default;
};

using GameId = Id<GameNumber>;
using PlayerId = Id<PlayerNumber>;
using TournamentId = Id<TournamentNumber>;
using SeekId = Id<SeekNumber>;

// All are spelt alike: ten base-32 digits of secret, then the number.
using UntypedId = Id<std::int64_t>;
void append_untyped_id(std::string& out, UntypedId id);
std::optional<UntypedId> parse_untyped_id(std::string_view text);

template <class Number>
void append_id(std::string& out, Id<Number> id) {
  append_untyped_id(out, {value_of(id.number), id.secret});
}

template <class Number>
std::string to_string(Id<Number> id) {
  std::string text;
  append_id(text, id);
  return text;
}

template <class TypedId>
std::optional<TypedId> parse_id_as(std::string_view text) {
  const auto id = parse_untyped_id(text);
  if (!id) return std::nullopt;
  return TypedId{static_cast<decltype(TypedId::number)>(id->number), id->secret};
}

}  // namespace inarow
