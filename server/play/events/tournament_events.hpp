// What can happen to a tournament. A tournament is its log of these, and nothing else.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "protocol/ids.hpp"
#include "protocol/terms.hpp"

namespace inarow {
// The store keeps names and codes beside the log, and only the latest of each. So a log that is read back has
// those in every event that holds one.
namespace event {

struct RosterLine {
  std::string name;
  std::string code;
};

struct Announced {
  TournamentId id;
  std::string name;
  PlayerNumber host{};
  Settings settings;
  int games_per_pair = 2;
  std::vector<std::vector<Cell>> openings;
  std::int64_t unix_ms = 0;
  Format format = Format::round_robin;
  int rounds = 0;
  bool auto_rounds = true;
  std::optional<int> first_move_ms;
  std::vector<RosterLine> roster;
};

// A new entrant, or one who had left a Swiss.
struct Entered {
  PlayerNumber player{};
  std::optional<int> roster_line;
  std::optional<std::string> name;  // unset while the entry goes by the player's own
};

// `player` had the code of the entry that `from` held.
struct TookOver {
  PlayerNumber player{};
  PlayerId from;
  std::string name;
};

struct Named {
  PlayerNumber player{};
  std::string name;
};

struct CodeIssued {
  int roster_line = 0;
  std::string code;
};

// A Swiss round begins. The sides are those of each pair's first game.
struct Paired {
  std::vector<BySide<PlayerNumber>> pairs;
  std::optional<PlayerNumber> bye;
};

struct Withdrew {
  PlayerNumber player{};
  bool removed = false;
};

struct StatusChanged {
  TournamentStatus status = TournamentStatus::open;
  std::optional<PausedBy> paused_by;
  std::int64_t unix_ms = 0;
};

// An aborted game is played again, and not logged. Only older logs hold one here, for a double forfeit.
struct Played {
  GameId game;
  BySide<PlayerId> players;
  Result result = Result::aborted;
  Reason reason = Reason::abandoned;
  std::optional<Detail> detail;
  std::optional<int> round;
  // Older logs lack these two.
  std::optional<int> game_of_pair;
  std::optional<std::int64_t> moves_hash;
  std::int64_t unix_ms = 0;
};

// `player` forfeits games that were never started. They have no logs: forfeits.hpp makes them from this.
struct Forfeited {
  // The games against one opponent, in which the sides alternate.
  struct Run {
    PlayerNumber opponent{};
    int games = 0;
    Side first_side = Side::x;  // `player`'s
    bool opponent_wins = true;  // otherwise both forfeit, and neither scores
  };

  GameId first_game;  // the others have the next numbers, and the same secret
  PlayerNumber player{};
  std::vector<Run> runs;
  std::int64_t unix_ms = 0;
  std::optional<int> round;
};

}  // namespace event

using TournamentEvent =
    std::variant<event::Announced, event::Entered, event::Withdrew, event::StatusChanged, event::Played,
                 event::Forfeited, event::TookOver, event::Named, event::CodeIssued, event::Paired>;
using TournamentLog = std::vector<TournamentEvent>;

}  // namespace inarow
