// Version 1's events, frozen: a tag, then each field as a variable-length integer.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace inarow::sqlite::version_1 {

// A value of an enum that had `Count` of them. Version 2 took the same numbers for its codes.
template <int Count>
struct Enum {
  static constexpr int count = Count;
  int code = 0;
};

using Side = Enum<2>;
using Rule = Enum<2>;
using Result = Enum<4>;
using Reason = Enum<7>;
using GameKind = Enum<4>;
using Proposal = Enum<2>;
using TournamentStatus = Enum<4>;
using PausedBy = Enum<2>;

template <class Value>
struct BySide {
  Value x{};
  Value o{};
};

struct Id {
  std::int64_t number = 0;
  std::int64_t secret = 0;
};

struct Cell {
  int row = 0;
  int col = 0;
};

struct TimeControl {
  std::int64_t initial_ms = 0;
  std::int64_t increment_ms = 0;
  bool per_move = false;
};

struct Settings {
  int size = 0;
  int k = 0;
  Rule rule;
  std::optional<TimeControl> time;
  bool rated = false;
};

struct RatingChange {
  int rating = 0;
  int change = 0;
  int deviation = 0;
  bool provisional = false;
};

struct Series {
  Id previous;
  BySide<int> half_points;
};

struct Created {
  Id id;
  Settings settings;
  GameKind kind;
  BySide<std::optional<std::int64_t>> seats;
  std::int64_t unix_ms = 0;
  std::vector<Cell> opening;
  std::optional<Id> tournament;
  std::optional<Series> series;
};

struct Joined {
  std::int64_t player = 0;
  std::int64_t unix_ms = 0;
};

struct Moved {
  Cell cell;
  std::int64_t remaining_ms = 0;
  std::int64_t unix_ms = 0;
};

struct Offered {
  Proposal what;
  Side side;
};

struct Declined {
  Proposal what;
  Side side;
};

struct Ended {
  Result result;
  Reason reason;
  BySide<std::int64_t> remaining_ms;
  std::optional<BySide<RatingChange>> ratings;
};

struct Rematched {
  Id next;
};

struct Announced {
  Id id;
  std::string name;
  std::int64_t host = 0;
  Settings settings;
  int games_per_pair = 0;
  std::vector<std::vector<Cell>> openings;
  std::int64_t unix_ms = 0;
};

struct Entered {
  std::int64_t player = 0;
};

struct Withdrew {
  std::int64_t player = 0;
  bool removed = false;
};

struct StatusChanged {
  TournamentStatus status;
  std::optional<PausedBy> paused_by;
};

struct Played {
  Id game;
  BySide<Id> players;
  Result result;
  Reason reason;
};

// An event's tag is its position here.
using GameEvent = std::variant<Created, Joined, Moved, Offered, Declined, Ended, Rematched>;
using TournamentEvent = std::variant<Announced, Entered, Withdrew, StatusChanged, Played>;

// Each takes one item off the front of `bytes`, and throws stored::Damaged if there is none.
std::int64_t take_number(std::string_view& bytes);
GameEvent take_game_event(std::string_view& bytes);
TournamentEvent take_tournament_event(std::string_view& bytes);

}  // namespace inarow::sqlite::version_1
