#include "bots/gomocup/bridge.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bots/gomocup/conversation.hpp"
#include "bots/level_mover.hpp"
#include "bots/warning.hpp"

namespace inarow::bots {
namespace {

constexpr int gomocup_k = 5;

// The engine answers a whole step of swap2 at once, which the server takes a choice and a mark at a time.
class Bridge final : public Mover {
 public:
  explicit Bridge(const EngineOptions& options)
      : engine_(options), stand_in_(make_level_mover(Level::hard, options.move_time)) {}

  [[nodiscard]] std::optional<std::string> objection_to(const Rules& rules) const override {
    return gomocup_objection_to(rules);
  }

  void prepare(const Position& position, const std::atomic<bool>& stop) override {
    engine_.prepare(position, stop);
  }

  Cell choose(const Position& position, const std::atomic<bool>& stop) override {
    if (position.phase && position.game.ply() == 0) plan_opening(position, stop);
    if (const auto cell = next_in_plan(position)) return *cell;
    if (!position.phase) return engine_.move(position, stop);
    // SWAP2BOARD cannot ask for the rest of a step that a tournament or an earlier run has begun.
    if (knows_swap2_)
      warn(fmt::format("the built-in search lays mark {} of game {}", position.game.ply() + 1, position.id));
    engine_.prepare(position, stop);
    return stand_in_->choose(position, stop);
  }

  Choice choose_side(const Position& position, const std::atomic<bool>& stop) override {
    const auto marks = plan_opening(position, stop);
    if (!marks) return stand_in_->choose_side(position, stop);
    // The next mark is an o, so an engine that plays it keeps that side.
    return *marks == 0 ? Choice::x : *marks == 1 ? Choice::o : Choice::more;
  }

 private:
  // How many marks the engine adds, or nothing if it does not know SWAP2BOARD.
  std::optional<std::size_t> plan_opening(const Position& position, const std::atomic<bool>& stop) {
    engine_.prepare(position, stop);
    if (!knows_swap2_) return std::nullopt;
    try {
      const std::vector<Cell> marks = engine_.opening(position, stop);
      has_opened_ = true;
      planned_game_ = position.id;
      plan_ = position.game.moves();
      plan_.insert(plan_.end(), marks.begin(), marks.end());
      return marks.size();
    } catch (const Forfeit& forfeit) {
      if (stop || has_opened_ || (forfeit.cause && forfeit.cause != Cause::hang)) throw;
      warn(fmt::format("{}. It seems not to know swap2, so the built-in search makes its openings",
                       forfeit.what()));
    }
    knows_swap2_ = false;
    engine_.prepare(position, stop);
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Cell> next_in_plan(const Position& position) const {
    const std::vector<Cell>& moves = position.game.moves();
    if (planned_game_ != position.id || moves.size() >= plan_.size()) return std::nullopt;
    if (!std::equal(moves.begin(), moves.end(), plan_.begin())) return std::nullopt;
    return plan_[moves.size()];
  }

  Conversation engine_;
  std::unique_ptr<Mover> stand_in_;  // for the parts of swap2 that the engine cannot be asked
  bool knows_swap2_ = true;
  bool has_opened_ = false;  // after which a failure at SWAP2BOARD is one like any other
  std::string planned_game_;
  std::vector<Cell> plan_;  // that game's moves, up to the last that the engine gave for its opening
};

}  // namespace

std::optional<std::string> gomocup_objection_to(const Rules& rules) {
  if (rules.gravity) return "Gomocup engines do not play with gravity";
  if (rules.k != gomocup_k) return fmt::format("Gomocup engines play five in a row, not {}", rules.k);
  if (rules.size < gomocup_k) return "Gomocup engines need room for five in a row";
  return std::nullopt;
}

std::unique_ptr<Mover> make_bridge(const EngineOptions& options) { return std::make_unique<Bridge>(options); }

}  // namespace inarow::bots
