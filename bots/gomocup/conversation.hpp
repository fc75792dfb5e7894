// Keeps an engine running and its board in step with the game, and asks it for moves.
#pragma once

#include <memory>
#include <vector>

#include "bots/gomocup/allowance.hpp"
#include "bots/gomocup/engine.hpp"

namespace inarow::bots {

// Each call throws `Forfeit` if the engine fails, and the next one then starts its program afresh.
class Conversation {
 public:
  explicit Conversation(const EngineOptions& options);

  // Starts the game, unless the engine is in it already.
  void prepare(const Position& position, const std::atomic<bool>& stop);

  // A legal move.
  Cell move(const Position& position, const std::atomic<bool>& stop);

  // The answer to SWAP2BOARD at 0, 3 or 5 marks: legal moves, or none for SWAP.
  std::vector<Cell> opening(const Position& position, const std::atomic<bool>& stop);

 private:
  void begin_game(const Position& position, const std::atomic<bool>& stop);
  void start(const Rules& rules, const std::atomic<bool>& stop);
  bool restart(const std::atomic<bool>& stop);
  void tell_time(const Allowance& time);
  Reply ask_swap2(const Position& position, const std::atomic<bool>& stop);
  [[nodiscard]] std::string command_for(const Position& position) const;

  EngineOptions options_;
  CommandLine command_;
  std::unique_ptr<Engine> engine_;
  std::optional<Rules> rules_;  // none until the first START
  std::string game_;
  std::vector<Cell> seen_;  // the moves on the engine's board; none after SWAP2BOARD, so that a BOARD follows
  bool healthy_ = false;    // it answered the last command properly
  bool restarts_ = true;
  bool swap2_needs_owners_ = false;
};

}  // namespace inarow::bots
