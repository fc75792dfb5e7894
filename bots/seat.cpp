#include "bots/seat.hpp"

#include <algorithm>
#include <stdexcept>

#include "protocol/message_reader.hpp"

namespace inarow::bots {
namespace {

void set_clock(Position& position, const message::Clock& reading) {
  if (!position.clock) return;
  position.clock->remaining = milliseconds(reading.remaining_ms[position.side]);
  position.clock->running = reading.running;
  position.clock->read_at = std::chrono::steady_clock::now();
}

Position position_in(const message::State& state, Side side) {
  Position position{to_string(state.game), Game(playable_rules(state.settings)), side};
  for (const Cell cell : state.moves) {
    if (position.game.play(position.game.turn(), cell)) {
      throw std::runtime_error("the server sent a game with an illegal move");
    }
  }
  if (const auto& time = state.settings.time; time && state.clock) {
    position.clock = Clock{milliseconds(time->initial_ms), milliseconds(time->increment_ms), time->per_move};
    set_clock(position, *state.clock);
  }
  return position;
}

}  // namespace

Rules playable_rules(const Settings& settings) {
  const Rules& rules = settings.rules;
  if (!message::is_known(rules.rule) || rules.k < Settings::min_size || rules.k > rules.size ||
      rules.size > Settings::max_size) {
    throw std::runtime_error("the server sent game settings that this version doesn't know");
  }
  return rules;
}

void Seat::take_state(const message::State& state, Side side) {
  if (ply() != std::ssize(state.moves)) chosen.reset();
  position = position_in(state, side);
  opponent = state.players[other(side)].value_or(message::PlayerCard{}).name;
  draw_offered = std::ranges::count(state.offers, message::OpenOffer{Proposal::draw, other(side)}) > 0;
}

bool Seat::take_move(const message::Moved& moved) {
  Game& game = position.game;
  if (moved.ply != game.ply() + 1 || game.play(game.turn(), moved.cell)) return false;
  chosen.reset();
  // An offer lapses when the side that it was made to moves.
  if (game.turn() != position.side) draw_offered = false;
  if (moved.clock) take_clock(*moved.clock);
  return true;
}

void Seat::take_clock(const message::Clock& reading) { set_clock(position, reading); }

std::optional<Question> Seat::open_question() const {
  if (resignation || chosen || position.game.outcome() != Outcome::pending) return std::nullopt;
  if (draw_offered) return Question::draw;
  if (position.game.turn() == position.side) return Question::move;
  return ready ? std::nullopt : std::optional(Question::get_ready);
}

}  // namespace inarow::bots
