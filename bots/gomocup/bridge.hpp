// Moves from a gomoku engine that speaks the Gomocup (pbrain) protocol.
#pragma once

#include <memory>
#include <string>

#include "bots/mover.hpp"

namespace inarow::bots {

inline constexpr int gomocup_k = 5;

struct EngineOptions {
  std::string command;
  std::optional<milliseconds> move_time;  // for a move in an untimed game, and the most in a timed one
  milliseconds patience{};                // how long it may take to start, or be late with a move
};

// Starts the engine, and throws if that fails.
std::unique_ptr<Mover> make_bridge(const EngineOptions& options);

}  // namespace inarow::bots
