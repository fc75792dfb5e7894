// A game's row and its log. schema.cpp says what each column means.
#pragma once

#include "server/play/ports/store.hpp"
#include "server/store/records/records.hpp"
#include "server/store/sqlite/connection.hpp"

namespace inarow::sqlite {

// The links belong to the player, whichever side they play.
struct Seat {
  std::optional<PlayerNumber> player;
  std::optional<GameNumber> started_before;
  std::optional<GameNumber> ended_before;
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

std::optional<GameRow> read_game_row(Connection& connection, GameNumber game);
void insert_game_row(Connection& connection, const GameRow& row);
void update_game_row(Connection& connection, const GameRow& row);
// Cheaper, for a stored row in which only `append_to_log` has changed anything.
void update_game_log(Connection& connection, const GameRow& row);

// Adds to `row.log`, after storing it as a part if it has grown long.
void append_to_log(Connection& connection, GameRow& row, const stored::GameEntry& entry);

// The log's parts and the row's own, joined.
std::string read_log_bytes(Connection& connection, const GameRow& row);

}  // namespace inarow::sqlite
