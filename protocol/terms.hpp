// The protocol's fixed words and a game's settings.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include <inarow/engine/rules.hpp>
#include <inarow/engine/swap2.hpp>

#include "engine/search/level.hpp"
#include "protocol/json/field_list.hpp"

namespace inarow {

enum class Status : std::uint8_t { waiting, playing, over };
enum class Result : std::uint8_t { x, o, draw, aborted };
enum class Reason : std::uint8_t { line, full, resign, agreed, time, abandoned, cancelled };
// Narrows a `Reason`. The last three are the causes of a resignation.
enum class Detail : std::uint8_t {
  no_first_move,
  offline,
  idle,
  left,
  removed,
  forfeit,
  tournament_ended,
  declined,
  lapsed,
  crash,
  hang,
  illegal_move,
};
enum class Cause : std::uint8_t { crash, hang, illegal_move };
enum class GameKind : std::uint8_t { paired, invited, computer, tournament };
enum class Proposal : std::uint8_t { draw, rematch, takeback, challenge };
enum class TournamentStatus : std::uint8_t { open, running, paused, finished };
enum class PausedBy : std::uint8_t { host, offline };
enum class EntrantState : std::uint8_t { ready, playing, offline, stalled, left, removed };
enum class Format : std::uint8_t { round_robin, swiss };
// How a game that was started can be lost, other than on the board or by leaving the tournament.
enum class Fault : std::uint8_t { time, crash, hang, illegal_move, no_first_move, offline, idle };
enum class Against : std::uint8_t { anyone, humans, bots };

template <class... Word>
constexpr std::array<std::string_view, sizeof...(Word)> words(Word... word) {
  return {word...};
}

// Each enum's words, in the order of its values.
constexpr auto words_of(Status) { return words("waiting", "playing", "over"); }
constexpr auto words_of(Result) { return words("x", "o", "draw", "aborted"); }
constexpr auto words_of(Reason) {
  return words("line", "full", "resign", "agreed", "time", "abandoned", "cancelled");
}
constexpr auto words_of(Detail) {
  return words("no_first_move", "offline", "idle", "left", "removed", "forfeit", "tournament_ended",
               "declined", "lapsed", "crash", "hang", "illegal_move");
}
constexpr auto words_of(Cause) { return words("crash", "hang", "illegal_move"); }
constexpr auto words_of(GameKind) { return words("paired", "invited", "computer", "tournament"); }
constexpr auto words_of(Proposal) { return words("draw", "rematch", "takeback", "challenge"); }
constexpr auto words_of(TournamentStatus) { return words("open", "running", "paused", "finished"); }
constexpr auto words_of(PausedBy) { return words("host", "offline"); }
constexpr auto words_of(EntrantState) {
  return words("ready", "playing", "offline", "stalled", "left", "removed");
}
constexpr auto words_of(Format) { return words("round_robin", "swiss"); }
constexpr auto words_of(Fault) {
  return words("time", "crash", "hang", "illegal_move", "no_first_move", "offline", "idle");
}
constexpr auto words_of(Against) { return words("anyone", "humans", "bots"); }
constexpr auto words_of(Phase) { return words("place", "choose"); }
constexpr auto words_of(Choice) { return words("x", "o", "more"); }

// The engine spells these.
inline auto words_of(Side) { return words(name_of(Side::x), name_of(Side::o)); }
inline auto words_of(Rule) {
  return words(name_of(Rule::freestyle), name_of(Rule::exact), name_of(Rule::renju));
}
inline auto words_of(OpeningRule) { return words(name_of(OpeningRule::swap2)); }
inline auto words_of(Level) {
  return words(name_of(Level::easy), name_of(Level::medium), name_of(Level::club), name_of(Level::expert),
               name_of(Level::hard));
}

template <class Enum>
concept Worded = requires(Enum value) { words_of(value); };

template <Worded Enum>
std::string_view name_of(Enum value) {
  static constexpr auto names = words_of(Enum{});
  return names.at(static_cast<std::size_t>(value));
}

template <Worded Enum>
std::optional<Enum> named(std::string_view name) {
  for (std::uint8_t value = 0; const std::string_view word : words_of(Enum{})) {
    if (word == name) return static_cast<Enum>(value);
    ++value;
  }
  return std::nullopt;
}

inline constexpr std::array sides{Side::x, Side::o};

constexpr Result victory_of(Side side) { return side == Side::x ? Result::x : Result::o; }

// 2 for a win and 1 for a draw, so that scores stay whole numbers.
constexpr int half_points(Result result, Side side) {
  if (result == Result::draw) return 1;
  return result == victory_of(side) ? 2 : 0;
}

template <class Value>
struct BySide {
  static constexpr std::array forms{form::nullable("x"), form::nullable("o")};

  Value x{};
  Value o{};

  Value& operator[](Side side) { return side == Side::x ? x : o; }
  const Value& operator[](Side side) const { return side == Side::x ? x : o; }

  void exchange() { std::swap(x, o); }

  BOOST_DESCRIBE_CLASS(BySide, (), (x, o), (), ())
};

// A cell is `[row, col]`, unless it is flat.
BOOST_DESCRIBE_STRUCT(Cell, (), (row, col))
// Rules are read as `GivenRules`.
BOOST_DESCRIBE_STRUCT(Rules, (), (size, rows, cols, k, rule, gravity, opening_rule))
template <>
inline constexpr auto forms_of<Rules> = std::array{form::nullable("opening_rule")};

// Fischer, or with `per_move` a fresh `initial_ms` for every move.
struct TimeControl {
  std::int64_t initial_ms = 0;
  std::int64_t increment_ms = 0;
  bool per_move = false;

  friend bool operator==(const TimeControl&, const TimeControl&) = default;
};

struct Settings {
  static constexpr std::array forms{form::flat("rules"), form::nullable("time")};
  static constexpr int min_size = 3;
  static constexpr int max_size = 100;

  Rules rules;
  std::optional<TimeControl> time;
  bool rated = false;

  friend bool operator==(const Settings&, const Settings&) = default;
};
BOOST_DESCRIBE_STRUCT(Settings, (), (rules, time, rated))

inline constexpr std::size_t max_player_name = 32;  // in code points
inline constexpr int max_tournament_entrants = 128;
inline constexpr int max_tournament_games = 20'000;
inline constexpr int max_tournament_rounds = 50;

}  // namespace inarow
