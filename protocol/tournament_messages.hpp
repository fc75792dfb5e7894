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

struct FaultCounts {
  int time = 0;
  int crash = 0;
  int hang = 0;
  int illegal_move = 0;
};
BOOST_DESCRIBE_STRUCT(FaultCounts, (), (time, crash, hang, illegal_move))

struct Standing {
  static constexpr std::array forms{form::flat("elo"), form::nullable("elo"), form::nullable("last_error"),
                                    form::omitted_if_empty("former_ids")};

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
  int forfeit_wins = 0;
  int forfeit_losses = 0;
  int fault_wins = 0;
  FaultCounts lost_by;
  int byes = 0;
  double buchholz = 0;
  std::optional<Fault> last_fault;
  std::vector<PlayerId> former_ids;
};
BOOST_DESCRIBE_STRUCT(Standing, (),
                      (rank, player, state, points, wins, draws, losses, sonneborn_berger, elo, last_error,
                       busy, forfeit_wins, forfeit_losses, fault_wins, lost_by, byes, buchholz, last_fault,
                       former_ids))

// The games between a tournament's only two entrants that count in Elo, as `player` sees them.
struct HeadToHead {
  static constexpr std::array forms{form::flat("lead")};

  PlayerId player;
  EloEstimate lead;
  std::vector<int> pairs;    // by half points, 0 to 4
  std::vector<int> singles;  // by half points, 0 to 2
};
BOOST_DESCRIBE_STRUCT(HeadToHead, (), (player, lead, pairs, singles))

struct SwissProgress {
  int rounds = 0;
  int round = 0;
  std::vector<BySide<PlayerId>> pairings;
  std::optional<PlayerId> bye;
  std::optional<bool> awaits_next_round;
};
BOOST_DESCRIBE_STRUCT(SwissProgress, (), (rounds, round, pairings, bye, awaits_next_round))

struct Roster {
  std::vector<std::string> roster;
  std::vector<std::string> not_entered;
};
BOOST_DESCRIBE_STRUCT(Roster, (), (roster, not_entered))

struct EntryCode {
  std::string name;
  std::string code;
};
BOOST_DESCRIBE_STRUCT(EntryCode, (), (name, code))

struct Tournament {
  static constexpr std::string_view type = "tournament";
  static constexpr std::array forms{form::renamed("id", "tournament"),
                                    form::flat("settings"),
                                    form::only("host", "id"),
                                    form::only("host", "name"),
                                    form::flat("swiss"),
                                    form::flat("roster"),
                                    form::omitted_if_empty("waiting_for"),
                                    form::omitted_if_empty("codes")};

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
  Format format = Format::round_robin;
  bool auto_rounds = true;
  std::optional<SwissProgress> swiss;
  std::optional<int> first_move_ms;
  int games_forfeited = 0;
  int distinct_games = 0;
  int repeated_games = 0;
  std::optional<HeadToHead> head_to_head;
  std::vector<PlayerId> waiting_for;
  std::optional<std::int64_t> forfeit_in_ms;
  std::optional<Roster> roster;
  std::vector<EntryCode> codes;  // for the host alone
};
BOOST_DESCRIBE_STRUCT(Tournament, (),
                      (type, id, name, status, paused_by, settings, host, games_per_pair, openings,
                       games_played, games_total, live, standings, format, auto_rounds, swiss, first_move_ms,
                       games_forfeited, distinct_games, repeated_games, head_to_head, waiting_for,
                       forfeit_in_ms, roster, codes))

struct ListedTournament {
  TournamentId tournament;
  std::string name;
  TournamentStatus status = TournamentStatus::open;
  bool hosted = false;
  std::int64_t created_at = 0;
};
BOOST_DESCRIBE_STRUCT(ListedTournament, (), (tournament, name, status, hosted, created_at))

struct TournamentList {
  static constexpr std::string_view type = "tournaments";
  static constexpr std::array forms{form::nullable("next")};

  std::vector<ListedTournament> tournaments;
  std::optional<TournamentId> next;
};
BOOST_DESCRIBE_STRUCT(TournamentList, (), (type, tournaments, next))

// Every message in this file, for a client to read.
using TournamentMessages = boost::mp11::mp_list<Tournament, TournamentList>;

struct TournamentGame {
  static constexpr std::array forms{form::flat("players")};

  GameId game;
  BySide<PlayerId> players;
  Result result = Result::aborted;
  Reason reason = Reason::abandoned;
  std::optional<Detail> detail;
  std::optional<int> round;
};
BOOST_DESCRIBE_STRUCT(TournamentGame, (), (game, players, result, reason, detail, round))

// A header and a row an entrant, which a spreadsheet shows as written whatever the names hold.
std::string standings_csv(const std::vector<Standing>& standings);

}  // namespace inarow::message
