// The stored form of every event. docs/storage.md says how it may change.
//
// A record is a msgpack array of its fields. A reader leaves a missing field at its default and skips an
// unknown one, so a field is added at the end, and none is ever moved or removed. Records hold no name, not
// even a tournament's, since names must be erasable and logs are never rewritten.
#pragma once

#include <cstdint>
#include <msgpack.hpp>
#include <optional>
#include <variant>
#include <vector>

namespace inarow::stored {

// A value of one of the tables in codes.hpp.
using Code = int;

template <class Value>
struct BySide {
  Value x{};
  Value o{};
  MSGPACK_DEFINE(x, o)
};

struct Id {
  std::int64_t number = 0;
  std::int64_t secret = 0;
  MSGPACK_DEFINE(number, secret)
};

struct Cell {
  int row = 0;
  int col = 0;
  MSGPACK_DEFINE(row, col)
};

struct Variant {
  int rows = 0;
  int cols = 0;
  int k = 0;
  Code rule = 0;
  bool gravity = false;
  Code opening_rule = 0;  // 0 for none
  MSGPACK_DEFINE(rows, cols, k, rule, gravity, opening_rule)

  friend auto operator<=>(const Variant&, const Variant&) = default;
};

struct TimeControl {
  std::int64_t initial_ms = 0;
  std::int64_t increment_ms = 0;
  bool per_move = false;
  MSGPACK_DEFINE(initial_ms, increment_ms, per_move)
};

struct Settings {
  Variant variant;
  std::optional<TimeControl> time;
  bool rated = false;
  MSGPACK_DEFINE(variant, time, rated)
};

struct Series {
  Id previous;
  BySide<int> half_points;
  MSGPACK_DEFINE(previous, half_points)
};

struct RatingChange {
  int rating = 0;
  int change = 0;
  int deviation = 0;
  bool provisional = false;
  MSGPACK_DEFINE(rating, change, deviation, provisional)
};

// The events of a game. Each `code` is stored to tell them apart, and is never used again for another.

struct Created {
  static constexpr Code code = 1;
  Id id;
  Settings settings;
  Code kind = 0;
  BySide<std::optional<std::int64_t>> seats;
  std::vector<Cell> opening;
  std::optional<Id> tournament;
  std::optional<Series> series;
  std::optional<int> opening_index;
  bool opening_left_out = false;  // since its tournament's announcement has it
  std::optional<int> game_of_pair;
  std::optional<int> first_move_ms;
  std::optional<std::int64_t> invited;
  MSGPACK_DEFINE(id, settings, kind, seats, opening, tournament, series, opening_index, opening_left_out,
                 game_of_pair, first_move_ms, invited)
};

struct Joined {
  static constexpr Code code = 2;
  std::int64_t player = 0;
  bool is_supervised = false;
  MSGPACK_DEFINE(player, is_supervised)
};

struct Moved {
  static constexpr Code code = 3;
  int row = 0;
  int col = 0;
  std::int64_t remaining_ms = 0;
  MSGPACK_DEFINE(row, col, remaining_ms)
};

struct Offered {
  static constexpr Code code = 4;
  Code what = 0;
  Code side = 0;
  MSGPACK_DEFINE(what, side)
};

struct Declined {
  static constexpr Code code = 5;
  Code what = 0;
  Code side = 0;
  MSGPACK_DEFINE(what, side)
};

struct Ended {
  static constexpr Code code = 6;
  Code result = 0;
  Code reason = 0;
  BySide<std::int64_t> remaining_ms;
  std::optional<BySide<RatingChange>> ratings;
  std::optional<Code> detail;
  MSGPACK_DEFINE(result, reason, remaining_ms, ratings, detail)
};

struct Rematched {
  static constexpr Code code = 7;
  Id next;
  MSGPACK_DEFINE(next)
};

struct Chose {
  static constexpr Code code = 8;
  Code choice = 0;
  bool changes_seats = false;
  std::int64_t remaining_ms = 0;
  MSGPACK_DEFINE(choice, changes_seats, remaining_ms)
};

struct Withdrawn {
  static constexpr Code code = 9;
  Code what = 0;
  Code side = 0;
  MSGPACK_DEFINE(what, side)
};

struct TookBack {
  static constexpr Code code = 10;
  int ply = 0;
  BySide<std::int64_t> remaining_ms;
  MSGPACK_DEFINE(ply, remaining_ms)
};

struct Admitted {
  static constexpr Code code = 11;
  std::int64_t player = 0;
  MSGPACK_DEFINE(player)
};

using GameRecord = std::variant<Created, Joined, Moved, Offered, Declined, Ended, Rematched, Chose, Withdrawn,
                                TookBack, Admitted>;

// The events of a tournament. Their codes start at 64, so that none can be read as a game's.

struct Announced {
  static constexpr Code code = 64;
  Id id;
  std::int64_t host = 0;
  Settings settings;
  int games_per_pair = 0;
  std::vector<std::vector<Cell>> openings;
  Code format = 0;
  int rounds = 0;
  bool auto_rounds = true;
  std::optional<int> first_move_ms;
  int roster_lines = 0;
  MSGPACK_DEFINE(id, host, settings, games_per_pair, openings, format, rounds, auto_rounds, first_move_ms,
                 roster_lines)
};

struct Entered {
  static constexpr Code code = 65;
  std::int64_t player = 0;
  std::optional<int> roster_line;
  MSGPACK_DEFINE(player, roster_line)
};

struct Withdrew {
  static constexpr Code code = 66;
  std::int64_t player = 0;
  bool removed = false;
  MSGPACK_DEFINE(player, removed)
};

struct StatusChanged {
  static constexpr Code code = 67;
  Code status = 0;
  std::optional<Code> paused_by;
  MSGPACK_DEFINE(status, paused_by)
};

struct Played {
  static constexpr Code code = 68;
  Id game;
  BySide<Id> players;
  Code result = 0;
  Code reason = 0;
  std::optional<Code> detail;
  std::optional<int> round;
  std::optional<int> game_of_pair;
  std::optional<std::int64_t> moves_hash;
  MSGPACK_DEFINE(game, players, result, reason, detail, round, game_of_pair, moves_hash)
};

struct ForfeitedRun {
  std::int64_t opponent = 0;
  int games = 0;
  Code first_side = 0;
  bool opponent_wins = false;
  MSGPACK_DEFINE(opponent, games, first_side, opponent_wins)
};

struct Forfeited {
  static constexpr Code code = 69;
  Id first_game;
  std::int64_t player = 0;
  std::vector<ForfeitedRun> runs;
  std::optional<int> round;
  MSGPACK_DEFINE(first_game, player, runs, round)
};

struct TookOver {
  static constexpr Code code = 70;
  std::int64_t player = 0;
  Id from;
  MSGPACK_DEFINE(player, from)
};

struct Named {
  static constexpr Code code = 71;
  std::int64_t player = 0;
  MSGPACK_DEFINE(player)
};

struct CodeIssued {
  static constexpr Code code = 72;
  int roster_line = 0;
  MSGPACK_DEFINE(roster_line)
};

struct Paired {
  static constexpr Code code = 73;
  std::vector<BySide<std::int64_t>> pairs;
  std::optional<std::int64_t> bye;
  MSGPACK_DEFINE(pairs, bye)
};

using TournamentRecord = std::variant<Announced, Entered, Withdrew, StatusChanged, Played, Forfeited,
                                      TookOver, Named, CodeIssued, Paired>;

// A record with its place in its log, counted from 0, and its date if that kind of event has one.
template <class Record>
struct Entry {
  int sequence = 0;
  std::optional<std::int64_t> unix_ms;
  Record record;
};

using GameEntry = Entry<GameRecord>;
using TournamentEntry = Entry<TournamentRecord>;

// The journal mixes the entries of many games.
struct JournalEntry {
  std::int64_t game = 0;
  GameEntry entry;
};

}  // namespace inarow::stored
