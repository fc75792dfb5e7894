// One of the bot's games: what the server has said of it, and what the bot has decided.
#pragma once

#include <optional>
#include <string>

#include "bots/mover_thread.hpp"
#include "protocol/messages.hpp"
#include "protocol/request.hpp"

namespace inarow::bots {

// Throws for settings that this version cannot play.
Rules playable_rules(const Settings& settings);

// Every move, choice and take-back leads to another step.
struct Step {
  int ply = 0;
  std::optional<Phase> phase;
  int takebacks = 0;

  friend bool operator==(const Step&, const Step&) = default;
};

struct Seat {
  Position position;
  std::optional<Side> turn;  // the seat that must act
  std::string opponent;
  int takebacks = 0;
  bool draw_offered = false;
  bool ready = false;
  std::optional<request::Resign> resignation;
  // A move or a choice, kept until the server confirms it, to be sent again after a reconnection.
  std::optional<request::OnGame> decision;

  // Throws if the state holds an illegal move.
  void take_state(const message::State& state, Side side);

  // False if the move does not follow from the position, which must then be asked for again.
  bool take_move(const message::Moved& moved);

  void take_times(const std::optional<message::Clock>& clock, std::optional<std::int64_t> deadline_ms);

  [[nodiscard]] Step step() const { return {position.game.ply(), position.phase, takebacks}; }
  [[nodiscard]] std::optional<Question> open_question() const;
};

}  // namespace inarow::bots
