// What the server says about tournaments: the message, its results and its CSV.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/messages.hpp"

namespace inarow::message {

struct EloEstimate {
  static constexpr std::array forms{form::renamed("difference", "elo"), form::renamed("low", "elo_low"),
                                    form::renamed("high", "elo_high")};

  int difference = 0;
  int low = 0;
  int high = 0;
};
BOOST_DESCRIBE_STRUCT(EloEstimate, (), (difference, low, high))

struct LastError {
  ErrorCode code = ErrorCode::bad_json;
  std::string message;
};
BOOST_DESCRIBE_STRUCT(LastError, (), (code, message))

struct Standing {
  static constexpr std::array forms{form::flat("elo"), form::nullable("elo"), form::nullable("last_error")};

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
  std::optional<bool> busy;
};
BOOST_DESCRIBE_STRUCT(Standing, (),
                      (rank, player, state, points, wins, draws, losses, sonneborn_berger, elo, last_error,
                       busy))

struct Tournament {
  static constexpr std::string_view type = "tournament";
  static constexpr std::array forms{form::renamed("id", "tournament"), form::flat("settings"),
                                    form::only("host", "id"), form::only("host", "name")};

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
BOOST_DESCRIBE_STRUCT(Tournament, (),
                      (type, id, name, status, paused_by, settings, host, games_per_pair, openings,
                       games_played, games_total, live, standings))

// Every message in this file, for a client to read.
using TournamentMessages = boost::mp11::mp_list<Tournament>;

struct TournamentGame {
  static constexpr std::array forms{form::flat("players")};

  GameId game;
  BySide<PlayerId> players;
  Result result = Result::aborted;
  Reason reason = Reason::abandoned;
  std::optional<Detail> detail;
};
BOOST_DESCRIBE_STRUCT(TournamentGame, (), (game, players, result, reason, detail))

// A header and a row an entrant, which a spreadsheet shows as written whatever the names hold.
std::string standings_csv(const std::vector<Standing>& standings);

}  // namespace inarow::message
