// Moves from a gomoku engine that speaks the Gomocup (pbrain) protocol.
#pragma once

#include <memory>
#include <string>

#include "bots/mover.hpp"

namespace inarow::bots {

struct EngineOptions {
  std::string command;
  std::optional<milliseconds> move_time;  // for a move in an untimed game, and the most in a timed one
  milliseconds patience{};                // how long it may take to start, or be late with a move
};

// Why no Gomocup engine can play under these rules, if so.
std::optional<std::string> gomocup_objection_to(const Rules& rules);

// Starts the engine, and throws if that fails.
std::unique_ptr<Mover> make_bridge(const EngineOptions& options);

}  // namespace inarow::bots
