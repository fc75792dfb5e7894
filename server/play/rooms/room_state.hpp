// One game as its log leaves it: seats, board, time left, offers and result.
#pragma once

#include <optional>
#include <vector>

#include <inarow/engine/game.hpp>
#include <inarow/engine/swap2.hpp>

#include "protocol/messages.hpp"
#include "server/play/events/game_events.hpp"

namespace inarow {

// An offer that waits for an answer outside a game in play: a challenge, or a rematch.
struct StandingOffer {
  Proposal what = Proposal::challenge;
  Side side = Side::x;  // its maker's
  PlayerNumber by{};
  PlayerNumber to{};
};

class RoomState {
 public:
  // `created` must then be applied as the first event.
  explicit RoomState(event::Created created);
  // Throws std::runtime_error if the log holds an illegal move or choice.
  static RoomState replay(const GameLog& log);

  // The only way that a room's state changes. The event must be legal.
  void apply(const GameEvent& event);
  // For a tournament's game, whose names are no part of its log. Returns whether it changed one.
  bool replace_name(PlayerNumber player, const std::string& name);

  [[nodiscard]] const event::Created& origin() const { return origin_; }
  [[nodiscard]] GameId id() const { return origin_.id; }
  [[nodiscard]] int event_count() const { return event_count_; }
  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] std::optional<PlayerNumber> seat(Side side) const { return seats_[side]; }
  [[nodiscard]] std::optional<Side> side_of(PlayerNumber player) const;
  [[nodiscard]] Status status() const;
  // The seat that must act, while the game is played. Only in a swap2 opening may it differ from the next
  // mark.
  [[nodiscard]] std::optional<Side> turn() const;
  // The same, also for a game that ended in that seat's turn.
  [[nodiscard]] Side seat_to_act() const { return swap2_ ? swap2_->seat_to_act(game_.ply()) : game_.turn(); }
  [[nodiscard]] const std::optional<Swap2>& swap2() const { return swap2_; }
  [[nodiscard]] std::optional<Phase> phase() const;
  // Where whoever began in this seat sits now.
  [[nodiscard]] Side seat_now(Side at_start) const;
  [[nodiscard]] std::optional<std::vector<Cell>> forbidden() const;
  [[nodiscard]] const std::optional<event::Ended>& ended() const { return ended_; }
  [[nodiscard]] std::optional<GameId> rematch() const { return rematch_; }
  [[nodiscard]] bool has_offer(Proposal what, Side side) const;
  // Of a draw, since that side's last move; of a take-back, since that or the last take-back; of a rematch,
  // in all.
  [[nodiscard]] int offers_made(Proposal what, Side side) const;
  // Who was challenged, until they join.
  [[nodiscard]] std::optional<PlayerNumber> invited() const;
  [[nodiscard]] std::optional<StandingOffer> standing_offer() const;
  // Whether it is an open invitation that has not yet let anyone into a closed server.
  [[nodiscard]] bool admits_newcomer() const;
  [[nodiscard]] int takebacks() const { return takebacks_; }
  // The ply just before that side's last move, if it has one that can be taken back.
  [[nodiscard]] std::optional<int> takeback_ply(Side side) const;
  [[nodiscard]] const BySide<std::int64_t>& remaining_ms() const { return remaining_ms_; }
  [[nodiscard]] std::int64_t active_unix_ms() const { return active_unix_ms_; }

  // An opening's moves are nobody's.
  [[nodiscard]] bool both_have_moved() const { return has_moved_.x && has_moved_.o; }
  // Whose time this turn uses up. First moves are free.
  [[nodiscard]] std::optional<Side> charged_side() const;
  [[nodiscard]] bool is_supervised() const { return is_supervised_; }

  [[nodiscard]] std::optional<message::Ending> ending() const;
  // With the clock stopped as it was at the last move.
  [[nodiscard]] message::State describe(BySide<std::optional<message::PlayerCard>> players = {}) const;

 private:
  void on(const event::Created& /*created*/) {}
  void on(const event::Admitted& /*admitted*/) { has_admitted_ = true; }
  void on(const event::Joined& joined);
  void on(const event::Moved& moved);
  void on(const event::Chose& chose);
  void on(const event::Offered& offered);
  void on(const event::Declined& declined);
  void on(const event::Withdrawn& withdrawn);
  void on(const event::TookBack& took_back);
  void on(const event::Ended& ended);
  void on(const event::Rematched& rematched);
  [[nodiscard]] bool allows(const GameEvent& event) const;
  void end_turn(std::int64_t remaining_ms, std::int64_t unix_ms);
  void exchange_seats();
  void drop_offer(Proposal what, Side side);

  event::Created origin_;
  int event_count_ = 0;
  Game game_;
  std::optional<Swap2> swap2_;
  // Kept until the next move, since on a crowded board it costs far more than the rest of a state.
  mutable std::optional<std::vector<Cell>> forbidden_;
  BySide<bool> has_moved_;
  BySide<std::optional<PlayerNumber>> seats_;
  BySide<std::int64_t> remaining_ms_;
  std::int64_t active_unix_ms_;
  std::vector<message::OpenOffer> offers_;
  BySide<int> draw_offers_;
  BySide<int> rematch_offers_;
  BySide<bool> has_asked_to_take_back_;
  std::uint8_t takebacks_ = 0;
  bool has_admitted_ = false;
  bool is_supervised_ = inarow::is_supervised(origin_.kind);
  std::optional<event::Ended> ended_;
  std::optional<GameId> rematch_;
};

}  // namespace inarow
