#include "bots/match/relay/relayed_game.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bots/match/relay/program_copy.hpp"

namespace inarow::match {
namespace {

constexpr int most_requests_a_turn = 100;

}  // namespace

void RelayedGame::take(message::State state) {
  if (state.ply() != state_.ply() || state.phase != state_.phase) begin_turn();
  state_ = std::move(state);
  state_.settings.time.value().initial_ms -= hidden_time_.count();
  adjust(state_.clock, state_.deadline_ms);
  show_state();
}

void RelayedGame::take(message::Moved moved) {
  begin_turn();
  adjust(moved.clock, moved.deadline_ms);
  state_.moves.push_back(moved.cell);
  state_.turn = moved.turn;
  state_.phase = moved.phase;
  state_.forbidden = moved.forbidden;
  state_.clock = moved.clock;
  state_.deadline_ms = moved.deadline_ms;
  if (copy_ != nullptr && copy_->is_ready()) copy_->send(to_json(moved));
}

void RelayedGame::take(message::ClockChanged changed) {
  adjust(changed.clock, changed.deadline_ms);
  state_.clock = changed.clock;
  state_.deadline_ms = changed.deadline_ms;
  if (copy_ != nullptr && copy_->is_ready()) copy_->send(to_json(changed));
}

void RelayedGame::give_to(ProgramCopy* copy) {
  copy_ = copy;
  begin_turn();
  if (copy_ != nullptr) copy_->begin_game();
  show_state();
}

void RelayedGame::show_state() {
  if (copy_ != nullptr && copy_->is_ready()) copy_->send(to_json(state_));
}

bool RelayedGame::is_first_move_overdue(Instant now) {
  if (copy_ == nullptr || fault || !state_.deadline_ms || state_.turn != state_.you) return false;
  if (!turn_seen_at_) turn_seen_at_ = now;
  return now - *turn_seen_at_ > first_move_time_;
}

bool RelayedGame::count_request(const request::OnGame& request) {
  has_acted_ = true;
  if (const auto* move = std::get_if<request::Move>(&request)) {
    last_attempt_ =
        fmt::format("{}column {}", move->row ? fmt::format("row {}, ", *move->row) : "", move->col);
  } else if (const auto* choose = std::get_if<request::Choose>(&request)) {
    last_attempt_ = fmt::format("the choice {}", name_of(choose->choice));
  }
  return ++requests_ <= most_requests_a_turn;
}

void RelayedGame::adjust(std::optional<message::Clock>& clock,
                         std::optional<std::int64_t>& deadline_ms) const {
  if (deadline_ms) deadline_ms = first_move_time_.count();
  if (!clock) return;
  for (const Side side : sides) {
    clock->remaining_ms[side] = std::max<std::int64_t>(0, clock->remaining_ms[side] - hidden_time_.count());
  }
}

void RelayedGame::begin_turn() {
  turn_seen_at_.reset();
  requests_ = 0;
}

}  // namespace inarow::match
