// What the server says about tournaments: the message, its results and its CSV.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/messages.hpp"

namespace inarow::message {

struct EloEstimate {
  int difference = 0;
  int low = 0;
  int high = 0;
};

struct LastError {
  ErrorCode code = ErrorCode::bad_json;
  std::string message;
};

struct Standing {
  int rank = 0;
  PlayerCard player;
  EntrantState state = EntrantState::offline;
  double points = 0;
  int wins = 0;
  int draws = 0;
  int losses = 0;
  double sonneborn_berger = 0;
  std::optional<EloEstimate> elo;
  std::optional<LastError> last_error;
};

struct Tournament {
  TournamentId id;
  std::string name;
  TournamentStatus status = TournamentStatus::open;
  std::optional<PausedBy> paused_by;
  Settings settings;
  PlayerCard host;
  int games_per_pair = 2;
  std::vector<std::vector<Cell>> openings;
  int games_played = 0;
  int games_total = 0;
  std::vector<GameId> live;
  std::vector<Standing> standings;
};

struct TournamentGame {
  GameId game;
  BySide<PlayerId> players;
  Result result = Result::aborted;
  Reason reason = Reason::abandoned;
};

void write_json(JsonWriter& json, const LastError& error);
void write_json(JsonWriter& json, const Standing& standing);
void write_json(JsonWriter& json, const Tournament& tournament);
void write_json(JsonWriter& json, const TournamentGame& game);

// A header and a row an entrant, which a spreadsheet shows as written whatever the names hold.
std::string standings_csv(const std::vector<Standing>& standings);

}  // namespace inarow::message
