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

struct Seat {
  Position position;
  std::string opponent;
  bool draw_offered = false;
  bool ready = false;
  std::optional<request::Resign> resignation;
  std::optional<Cell> chosen;  // kept until the server confirms it, to be sent again after a reconnection

  // Throws if the state holds an illegal move.
  void take_state(const message::State& state, Side side);

  // False if the move does not follow from the position, which must then be asked for again.
  bool take_move(const message::Moved& moved);

  void take_clock(const message::Clock& reading);

  [[nodiscard]] int ply() const { return position.game.ply(); }
  [[nodiscard]] std::optional<Question> open_question() const;
};

}  // namespace inarow::bots
