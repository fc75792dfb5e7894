// One game as its log leaves it: seats, board, clocks, offers and result.
#pragma once

#include <optional>
#include <vector>

#include <inarow/engine/game.hpp>

#include "protocol/messages.hpp"
#include "protocol/request.hpp"
#include "server/play/events.hpp"

namespace inarow {

class Room {
 public:
  explicit Room(event::Created created);
  static Room replay(const GameLog& log);

  // The only way that a room changes. The event must be legal.
  void apply(const GameEvent& event);

  [[nodiscard]] const event::Created& origin() const { return origin_; }
  [[nodiscard]] GameId id() const { return origin_.id; }
  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] std::optional<Number> seat(Side side) const { return seats_[side]; }
  [[nodiscard]] std::optional<Side> side_of(Number player) const;
  [[nodiscard]] Status status() const;
  [[nodiscard]] std::optional<Side> turn() const;
  [[nodiscard]] const std::optional<event::Ended>& ended() const { return ended_; }
  [[nodiscard]] std::optional<GameId> rematch() const { return rematch_; }
  [[nodiscard]] bool has_offer(Proposal what, Side side) const;
  [[nodiscard]] const BySide<std::int64_t>& remaining_ms() const { return remaining_ms_; }
  [[nodiscard]] std::int64_t active_unix_ms() const { return active_unix_ms_; }

  // An opening's moves are nobody's.
  [[nodiscard]] bool both_have_moved() const { return game_.ply() - std::ssize(origin_.opening) >= 2; }
  [[nodiscard]] bool clocks_run() const { return origin_.settings.time && turn() && both_have_moved(); }
  [[nodiscard]] bool is_supervised() const { return inarow::is_supervised(origin_.kind); }

  // Whether `side` already made this very move.
  [[nodiscard]] bool is_repeat(Side side, const request::Move& move) const;
  [[nodiscard]] Refused check_playing() const;
  [[nodiscard]] Refused check_move(Side side, const request::Move& move) const;

  [[nodiscard]] std::optional<message::Ending> ending() const;
  // Without players' cards, and with the clocks stopped as they were at the last move.
  [[nodiscard]] message::State state() const;

 private:
  void on(const event::Created& /*created*/) {}
  void on(const event::Joined& joined);
  void on(const event::Moved& moved);
  void on(const event::Offered& offered);
  void on(const event::Declined& declined);
  void on(const event::Ended& ended);
  void on(const event::Rematched& rematched);
  void drop_offer(Proposal what, Side side);

  event::Created origin_;
  Game game_;
  BySide<std::optional<Number>> seats_;
  BySide<std::int64_t> remaining_ms_;
  std::int64_t active_unix_ms_;
  std::vector<message::OpenOffer> offers_;
  std::optional<event::Ended> ended_;
  std::optional<GameId> rematch_;
};

}  // namespace inarow
