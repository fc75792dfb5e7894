// What can happen to a game or a tournament. Each is its log of these, and nothing else.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "protocol/ids.hpp"
#include "protocol/messages.hpp"
#include "protocol/terms.hpp"

namespace inarow {

// The `number` of an id: how games, players and tournaments refer to each other.
using Number = std::int64_t;

// Whether the walking-away rules apply: other games have only their clock and the idle time-out.
constexpr bool is_supervised(GameKind kind) {
  return kind == GameKind::paired || kind == GameKind::tournament;
}

namespace event {

// The games before a rematch, scored for the seats of the new one.
struct Series {
  GameId previous;
  BySide<int> half_points;
};

struct Created {
  GameId id;
  Settings settings;
  GameKind kind = GameKind::paired;
  BySide<std::optional<Number>> seats;
  std::int64_t unix_ms = 0;
  std::vector<Cell> opening;
  std::optional<TournamentId> tournament;
  std::optional<Series> series;
};

struct Joined {
  Number player = 0;
  std::int64_t unix_ms = 0;
};

struct Moved {
  Cell cell;
  std::int64_t remaining_ms = 0;  // the mover's, afterwards
  std::int64_t unix_ms = 0;
};

struct Offered {
  Proposal what = Proposal::draw;
  Side side = Side::x;
};

// `side` turned down the other's offer.
struct Declined {
  Proposal what = Proposal::draw;
  Side side = Side::x;
};

struct Ended {
  Result result = Result::aborted;
  Reason reason = Reason::cancelled;
  BySide<std::int64_t> remaining_ms;
  std::optional<BySide<message::RatingChange>> ratings;
};

struct Rematched {
  GameId next;
};

struct Announced {
  TournamentId id;
  std::string name;
  Number host = 0;
  Settings settings;
  int games_per_pair = 2;
  std::vector<std::vector<Cell>> openings;
  std::int64_t unix_ms = 0;
};

struct Entered {
  Number player = 0;
};

struct Withdrew {
  Number player = 0;
  bool removed = false;
};

struct StatusChanged {
  TournamentStatus status = TournamentStatus::open;
  std::optional<PausedBy> paused_by;
};

// Aborted only when both sides forfeited: any other aborted game is played again, and not logged.
struct Played {
  GameId game;
  BySide<PlayerId> players;
  Result result = Result::aborted;
  Reason reason = Reason::abandoned;
};

}  // namespace event

// Databases hold an event's position in its variant: add at the end only.
using GameEvent = std::variant<event::Created, event::Joined, event::Moved, event::Offered, event::Declined,
                               event::Ended, event::Rematched>;
using TournamentEvent =
    std::variant<event::Announced, event::Entered, event::Withdrew, event::StatusChanged, event::Played>;

using GameLog = std::vector<GameEvent>;
using TournamentLog = std::vector<TournamentEvent>;

}  // namespace inarow
