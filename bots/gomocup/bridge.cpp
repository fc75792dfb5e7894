#include "bots/gomocup/bridge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "bots/gomocup/allowance.hpp"
#include "bots/gomocup/engine.hpp"
#include "protocol/records/text.hpp"

namespace inarow::bots {
namespace {

using namespace std::chrono_literals;
using Kind = Reply::Kind;

class Bridge final : public Mover {
 public:
  explicit Bridge(const EngineOptions& options)
      : options_(options),
        command_(parse_command(options.command)),
        engine_(std::make_unique<Engine>(command_)) {}

  [[nodiscard]] std::optional<std::string> objection_to(const Rules& rules) const override {
    if (rules.k == gomocup_k) return std::nullopt;
    return fmt::format("Gomocup engines play five in a row, not {}", rules.k);
  }

  void prepare(const Position& position, const std::atomic<bool>& stop) override {
    if (game_ != position.id) begin_game(position, stop);
  }

  Cell choose(const Position& position, const std::atomic<bool>& stop) override {
    const std::vector<Cell>& moves = position.game.moves();
    const bool one_behind =
        moves.size() == seen_.size() + 1 && std::equal(seen_.begin(), seen_.end(), moves.begin());
    if (game_ != position.id || !(seen_.empty() || one_behind)) begin_game(position, stop);

    const Allowance time = allowance_for(position.clock, options_);
    engine_->tell(fmt::format("INFO timeout_turn {}", time.turn.count()));
    if (seen_.empty()) engine_->tell(fmt::format("INFO timeout_match {}", time.match.count()));
    engine_->tell(fmt::format("INFO time_left {}", time.left.count()));
    healthy_ = false;
    const Reply reply = engine_->ask(command_for(position), Kind::move, time.turn, time.wait, stop);
    if (const auto illegal = position.game.check(position.side, reply.cell)) {
      throw Forfeit(fmt::format("the engine played {}, which is {}", records::excerpt(reply.text),
                                *illegal == Illegal::off_board ? "off the board" : "occupied"),
                    Cause::illegal_move);
    }
    healthy_ = true;
    seen_ = moves;
    seen_.push_back(reply.cell);
    return reply.cell;
  }

 private:
  void begin_game(const Position& position, const std::atomic<bool>& stop) {
    const Rules& rules = position.game.rules();
    const bool reusable = std::exchange(healthy_, false) && rules_ == rules;
    game_.clear();
    seen_.clear();
    if (!reusable || !restart(stop)) {
      if (rules_) {
        engine_.reset();
        engine_ = std::make_unique<Engine>(command_);
      }
      rules_ = rules;
      engine_->ask(fmt::format("START {}", rules.size), Kind::ok, 0ms, options_.patience, stop);
    }
    engine_->tell(fmt::format("INFO rule {}", rules.rule == Rule::exact ? 1 : 0));
    game_ = position.id;
    healthy_ = true;
  }

  // RESTART is optional, and an engine that lacks it may say nothing. It is not asked twice.
  bool restart(const std::atomic<bool>& stop) {
    try {
      if (restarts_) engine_->ask("RESTART", Kind::ok, 0ms, Engine::prompt, stop);
    } catch (const Forfeit&) {
      restarts_ = false;
    }
    return restarts_;
  }

  [[nodiscard]] std::string command_for(const Position& position) const {
    const std::vector<Cell>& moves = position.game.moves();
    if (moves.empty()) return "BEGIN";
    if (moves.size() == seen_.size() + 1) return "TURN " + coordinates(moves.back());
    // In the order played, since some engines ignore the third field and alternate colours.
    std::string board = "BOARD\r\n";
    for (int ply = 0; const Cell cell : moves) {
      board += fmt::format("{},{}\r\n", coordinates(cell), side_after(ply++) == position.side ? 1 : 2);
    }
    return board + "DONE";
  }

  EngineOptions options_;
  CommandLine command_;
  std::unique_ptr<Engine> engine_;
  std::optional<Rules> rules_;  // none until the first START
  std::string game_;
  std::vector<Cell> seen_;  // the moves on the engine's board
  bool healthy_ = false;    // it answered the last command properly
  bool restarts_ = true;
};

}  // namespace

std::unique_ptr<Mover> make_bridge(const EngineOptions& options) { return std::make_unique<Bridge>(options); }

}  // namespace inarow::bots
