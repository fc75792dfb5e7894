#include "bots/level_mover.hpp"

#include <random>

#include "engine/search/searcher.hpp"

namespace inarow::bots {
namespace {

search::Budget budget_of(milliseconds time, const std::atomic<bool>& stop) {
  return {std::chrono::steady_clock::now() + time, &stop};
}

class LevelMover final : public Mover {
 public:
  LevelMover(Level level, std::optional<milliseconds> move_time) : level_(level), move_time_(move_time) {}

  Cell choose(const Position& position, const std::atomic<bool>& stop) override {
    const Game& game = position.game;
    const search::Budget budget = budget_of(time_for(position), stop);
    if (position.phase) return searcher_.lay(game.rules(), game.moves(), level_, budget, random_());
    return searcher_.choose(game.rules(), game.moves(), level_, budget, random_());
  }

  Choice choose_side(const Position& position, const std::atomic<bool>& stop) override {
    const search::Budget budget = budget_of(time_for(position), stop);
    return searcher_.choose_side(position.game.rules(), position.game.moves(), level_, budget, random_());
  }

  bool accepts_draw(const Position& position, const std::atomic<bool>& stop) override {
    if (position.phase) return false;  // it may yet play either side
    const search::Budget budget = budget_of(time_for(position) / 4, stop);
    return searcher_.cannot_win(position.game.rules(), position.game.moves(), position.side, budget);
  }

 private:
  [[nodiscard]] milliseconds time_for(const Position& position) const {
    if (!position.clock) return move_time_.value_or(search::think_time(std::nullopt));
    const Clock& clock = *position.clock;
    const auto affordable =
        search::think_time(search::TimeLeft{clock.left(), clock.increment, clock.per_move});
    return std::min(affordable, move_time_.value_or(affordable));
  }

  Level level_;
  std::optional<milliseconds> move_time_;
  search::Searcher searcher_;
  std::mt19937_64 random_{std::random_device{}()};
};

}  // namespace

std::unique_ptr<Mover> make_level_mover(Level level, std::optional<milliseconds> move_time) {
  return std::make_unique<LevelMover>(level, move_time);
}

}  // namespace inarow::bots
