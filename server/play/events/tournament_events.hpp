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

// Aborted only when both sides forfeited: any other aborted game is played again, and not logged.
struct Played {
  GameId game;
  BySide<PlayerId> players;
  Result result = Result::aborted;
  Reason reason = Reason::abandoned;
};

}  // namespace event

using TournamentEvent =
    std::variant<event::Announced, event::Entered, event::Withdrew, event::StatusChanged, event::Played>;
using TournamentLog = std::vector<TournamentEvent>;

}  // namespace inarow
