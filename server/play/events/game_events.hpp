// What can happen to a game. A game is its log of these, and nothing else.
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

// Whether the walking-away rules apply: other games have only their clock and the idle time-out.
constexpr bool is_supervised(GameKind kind) {
  return kind == GameKind::paired || kind == GameKind::tournament;
}

// Events name players by number only, so that a name can be changed or erased.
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
  BySide<std::optional<PlayerNumber>> seats;
  std::int64_t unix_ms = 0;
  std::vector<Cell> opening;
  std::optional<TournamentId> tournament;
  std::optional<Series> series;
  // Which of its tournament's openings `opening` is, so that the store need not keep it twice.
  std::optional<int> opening_index;
  // Which of its two entrants' games it is, from 0. Older logs lack it.
  std::optional<int> game_of_pair;
  std::optional<int> first_move_ms;  // its tournament's own
  // What its tournament calls those in `seats`, x first; the store keeps that with the tournament. It is a
  // list, empty for other games, since every event of every log is as large as this one.
  std::vector<std::string> names;
  std::optional<PlayerNumber> invited;  // of a challenge: who alone may join
};

// The invitation let this newcomer into a closed server, and will let in no other.
struct Admitted {
  PlayerNumber player{};
};

struct Joined {
  PlayerNumber player{};
  std::int64_t unix_ms = 0;
  bool is_supervised = false;  // from here on, whatever the game's kind
};

struct Moved {
  Cell cell;
  std::int64_t remaining_ms = 0;  // the mover's, afterwards
  std::int64_t unix_ms = 0;
};

// A swap2 choice, which counts as its maker's move.
struct Chose {
  Choice choice = Choice::x;
  bool changes_seats = false;     // so that the store can follow the players without replaying the game
  std::int64_t remaining_ms = 0;  // the chooser's, afterwards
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

// `side` took back its own offer, or let it lapse.
struct Withdrawn {
  Proposal what = Proposal::draw;
  Side side = Side::x;
};

// Both agreed to go back to an earlier position.
struct TookBack {
  int ply = 0;  // how many moves are left
  BySide<std::int64_t> remaining_ms;
  std::int64_t unix_ms = 0;
};

struct Ended {
  Result result = Result::aborted;
  Reason reason = Reason::cancelled;
  BySide<std::int64_t> remaining_ms;
  std::optional<BySide<message::RatingChange>> ratings;
  std::int64_t unix_ms = 0;
  std::optional<Detail> detail;
};

struct Rematched {
  GameId next;
};

}  // namespace event

using GameEvent =
    std::variant<event::Created, event::Joined, event::Moved, event::Offered, event::Declined, event::Ended,
                 event::Rematched, event::Chose, event::Withdrawn, event::TookBack, event::Admitted>;
using GameLog = std::vector<GameEvent>;

}  // namespace inarow
