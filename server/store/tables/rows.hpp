// The rows that every kind of database keeps. sqlite/schema.cpp says what each column means.
#pragma once

#include "server/play/ports/store.hpp"

namespace inarow::tables {

// With the game's place in the player's lists, whichever side they play. SQLite keeps that as two links, and
// PostgreSQL as a number that rises with each of the player's games.
struct Seat {
  std::optional<PlayerNumber> player;
  std::optional<GameNumber> started_before;
  std::optional<GameNumber> ended_before;
  std::optional<std::int64_t> start_order;
};

struct GameRow {
  GameId id;
  Status status = Status::waiting;
  bool listed = false;
  bool expires = false;
  bool timed = false;
  std::optional<std::int64_t> variant;
  bool rated = false;
  std::optional<Result> result;
  std::int64_t active_at = 0;
  std::optional<std::int64_t> end_order;
  BySide<Seat> seats;
  std::optional<PlayerNumber> offered_by;
  std::optional<PlayerNumber> offered_to;
  int events = 0;
  int parts = 0;
  std::string log;

  [[nodiscard]] bool has_player(PlayerNumber player) const {
    return seats.x.player == player || seats.o.player == player;
  }
};

struct TournamentRow {
  TournamentId id;
  std::string name;
  std::optional<std::int64_t> finished_at;
};

// The games that one `Forfeited` event stands for.
struct ForfeitRow {
  GameId first_game;
  std::int64_t games = 0;
  TournamentNumber tournament{};
  std::int64_t sequence = 0;
};

// The highest numbers given out, which stay taken when their rows are deleted.
struct Counters {
  GameNumber last_game{};
  std::int64_t last_end_order = 0;
  TournamentNumber last_tournament{};
};

}  // namespace inarow::tables
