#include "server/play/rooms/room_state.hpp"

#include <algorithm>
#include <cassert>
#include <stdexcept>

namespace inarow {

RoomState::RoomState(event::Created created)
    : origin_(std::move(created)),
      game_(origin_.settings.rules),
      seats_(origin_.seats),
      active_unix_ms_(origin_.unix_ms) {
  for (const Cell cell : origin_.opening) game_.play(game_.turn(), cell);
  if (const auto& time = origin_.settings.time) remaining_ms_ = {time->initial_ms, time->initial_ms};
}

RoomState RoomState::replay(const GameLog& log) {
  RoomState state(std::get<event::Created>(log.at(0)));
  for (const GameEvent& event : log) {
    const auto* moved = std::get_if<event::Moved>(&event);
    if (moved != nullptr && state.game_.check(state.game_.turn(), moved->cell)) {
      throw std::runtime_error("a stored game has an illegal move");
    }
    state.apply(event);
  }
  return state;
}

void RoomState::apply(const GameEvent& event) {
  ++event_count_;
  std::visit([this](const auto& happening) { on(happening); }, event);
}

void RoomState::on(const event::Joined& joined) {
  seats_[seats_.x ? Side::o : Side::x] = joined.player;
  active_unix_ms_ = joined.unix_ms;
}

void RoomState::on(const event::Moved& moved) {
  const Side side = game_.turn();
  game_.place(moved.cell);
  remaining_ms_[side] = moved.remaining_ms;
  active_unix_ms_ = moved.unix_ms;
  draw_offers_[side] = 0;
  drop_offer(Proposal::draw, other(side));
}

void RoomState::on(const event::Offered& offered) {
  offers_.push_back({offered.what, offered.side});
  ++(offered.what == Proposal::draw ? draw_offers_ : rematch_offers_)[offered.side];
}

void RoomState::on(const event::Declined& declined) { drop_offer(declined.what, other(declined.side)); }

void RoomState::on(const event::Ended& ended) {
  assert(!ended_);
  ended_ = ended;
  remaining_ms_ = ended.remaining_ms;
  offers_.clear();
}

void RoomState::on(const event::Rematched& rematched) {
  rematch_ = rematched.next;
  offers_.clear();
}

void RoomState::drop_offer(Proposal what, Side side) { std::erase(offers_, message::OpenOffer{what, side}); }

bool RoomState::has_offer(Proposal what, Side side) const {
  return std::ranges::count(offers_, message::OpenOffer{what, side}) > 0;
}

std::optional<Side> RoomState::side_of(PlayerNumber player) const {
  for (const Side side : sides) {
    if (seats_[side] == player) return side;
  }
  return std::nullopt;
}

Status RoomState::status() const {
  if (ended_) return Status::over;
  return seats_.x && seats_.o ? Status::playing : Status::waiting;
}

std::optional<Side> RoomState::turn() const {
  if (status() != Status::playing || game_.outcome() != Outcome::pending) return std::nullopt;
  return game_.turn();
}

std::optional<Side> RoomState::charged_side() const {
  return origin_.settings.time && both_have_moved() ? turn() : std::nullopt;
}

std::optional<message::Ending> RoomState::ending() const {
  if (!ended_) return std::nullopt;
  return message::Ending{ended_->result, ended_->reason, game_.winning_line(), ended_->ratings,
                         ended_->detail};
}

message::State RoomState::describe() const {
  message::State state{.game = id(),
                       .settings = origin_.settings,
                       .kind = origin_.kind,
                       .created_at = origin_.unix_ms,
                       .status = status(),
                       .moves = game_.moves(),
                       .turn = turn(),
                       .offers = offers_,
                       .ending = ending(),
                       .tournament = origin_.tournament,
                       .rematch = rematch_};
  if (origin_.settings.time) state.clock = message::Clock{remaining_ms_};
  if (!origin_.opening.empty()) state.opening = static_cast<int>(origin_.opening.size());
  if (const auto& series = origin_.series) {
    state.rematch_of = series->previous;
    state.score = BySide<double>{series->half_points.x / 2.0, series->half_points.o / 2.0};
  }
  return state;
}

}  // namespace inarow
