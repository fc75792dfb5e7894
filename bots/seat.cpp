#include "bots/seat.hpp"

#include <algorithm>
#include <stdexcept>

#include "protocol/message_reader.hpp"

namespace inarow::bots {
namespace {

Position position_in(const message::State& state, Side side) {
  Position position{to_string(state.game), Game(playable_rules(state.settings)), side, state.phase};
  for (const Cell cell : state.moves) {
    if (position.game.play(position.game.turn(), cell)) {
      throw std::runtime_error("the server sent a game with an illegal move");
    }
  }
  if (const auto& time = state.settings.time; time && state.clock) {
    position.clock = Clock{milliseconds(time->initial_ms), milliseconds(time->increment_ms), time->per_move};
  }
  return position;
}

}  // namespace

Rules playable_rules(const Settings& settings) {
  const Rules& rules = settings.rules;
  const bool known =
      message::is_known(rules.rule) && (!rules.opening_rule || message::is_known(*rules.opening_rule));
  if (!known || rules.k < Settings::min_size || rules.k > rules.size || rules.size > Settings::max_size) {
    throw std::runtime_error("the server sent game settings that this version doesn't know");
  }
  return rules;
}

void Seat::take_state(const message::State& state, Side side) {
  const Step before = step();
  position = position_in(state, side);
  takebacks = state.takebacks.value_or(0);
  if (step() != before) decision.reset();
  turn = state.turn;
  take_times(state.clock, state.deadline_ms);
  opponent = state.players[other(side)].value_or(message::PlayerCard{}).name;
  draw_offered = std::ranges::count(state.offers, message::OpenOffer{Proposal::draw, other(side)}) > 0;
}

bool Seat::take_move(const message::Moved& moved) {
  Game& game = position.game;
  if (moved.ply != game.ply() + 1 || game.play(game.turn(), moved.cell)) return false;
  decision.reset();
  // An offer lapses when the player that it was made to moves.
  if (turn == position.side) draw_offered = false;
  turn = moved.turn;
  position.phase = moved.phase;
  take_times(moved.clock, moved.deadline_ms);
  return true;
}

void Seat::take_times(const std::optional<message::Clock>& clock, std::optional<std::int64_t> deadline_ms) {
  const Instant now = std::chrono::steady_clock::now();
  position.deadline = deadline_ms ? std::optional(now + milliseconds(*deadline_ms)) : std::nullopt;
  if (!clock || !position.clock) return;
  position.clock->remaining = milliseconds(clock->remaining_ms[position.side]);
  position.clock->running = clock->running;
  position.clock->read_at = now;
}

std::optional<Question> Seat::open_question() const {
  if (resignation || decision || position.game.outcome() != Outcome::pending) return std::nullopt;
  if (draw_offered) return Question::draw;
  if (turn == position.side) return position.phase == Phase::choose ? Question::side : Question::move;
  return ready ? std::nullopt : std::optional(Question::get_ready);
}

}  // namespace inarow::bots
