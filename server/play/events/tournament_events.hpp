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
namespace event {

struct Announced {
  TournamentId id;
  std::string name;
  PlayerNumber host{};
  Settings settings;
  int games_per_pair = 2;
  std::vector<std::vector<Cell>> openings;
  std::int64_t unix_ms = 0;
};

struct Entered {
  PlayerNumber player{};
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
};

}  // namespace event

using TournamentEvent = std::variant<event::Announced, event::Entered, event::Withdrew, event::StatusChanged,
                                     event::Played, event::Forfeited>;
using TournamentLog = std::vector<TournamentEvent>;

}  // namespace inarow
