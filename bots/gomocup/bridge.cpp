#include "bots/gomocup/bridge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "bots/gomocup/child_process.hpp"
#include "bots/gomocup/replies.hpp"
#include "protocol/records/encoding.hpp"
#include "protocol/records/text.hpp"

namespace inarow::bots {
namespace {

using namespace std::chrono_literals;
using Kind = Reply::Kind;

constexpr milliseconds usual_move_time = 1s;
constexpr milliseconds first_move_time = 5s;  // off the clock, but the server won't wait for ever
constexpr milliseconds prompt = 1s;           // for what needs no thought: RESTART, END, going on after ERROR
constexpr milliseconds unlimited{std::numeric_limits<std::int32_t>::max()};

Instant now() { return std::chrono::steady_clock::now(); }

struct Allowance {
  milliseconds turn;
  milliseconds match{0};
  milliseconds left = unlimited;
  milliseconds wait{0};  // after which the engine counts as hung
};

Allowance allowance_for(const std::optional<Clock>& clock, const EngineOptions& options) {
  if (!clock) {
    const milliseconds turn = options.move_time.value_or(usual_move_time);
    return {.turn = turn, .wait = turn + options.patience};
  }
  // Engines overrun by tens of milliseconds, and the move still has to travel.
  const milliseconds left = clock->left();
  const milliseconds margin = std::clamp<milliseconds>(left / 10, 100ms, 1s);
  const milliseconds usable = std::max(left - margin, 0ms);
  Allowance allowance{.turn = std::min(usable, options.move_time.value_or(usable))};
  if (!clock->per_move) {
    allowance.turn = std::min(allowance.turn, usable / 10 + clock->increment);
    allowance.match = clock->initial;
    allowance.left = usable;
  }
  if (!clock->running) allowance.turn = std::min(allowance.turn, first_move_time);
  allowance.wait = allowance.turn + options.patience;
  if (clock->running) allowance.wait = std::min(allowance.wait, std::max(left - margin / 4, 0ms));
  return allowance;
}

std::string coordinates(Cell cell) { return fmt::format("{},{}", cell.col, cell.row); }

// One run of the engine's program.
class Engine {
 public:
  explicit Engine(const CommandLine& command) : process_(command) {}
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  ~Engine() {
    tell("END");
    process_.ending(prompt);
  }

  void tell(const std::string& command) { process_.write(command + "\r\n"); }

  // Sends nothing else until the reply is in, as any command may cut a search short. `due` is when an engine
  // that has reported an ERROR, perhaps about something harmless, should have replied anyway.
  Reply ask(const std::string& command, Kind wanted, milliseconds due, milliseconds wait,
            const std::atomic<bool>& stop) {
    const Instant asked = now();
    const std::string name = command.substr(0, command.find('\r'));
    Instant deadline = asked + wait;
    Reply last;
    tell(command);
    for (;;) {
      while (auto reply = replies_.next()) {
        if (reply->kind == wanted) return *reply;
        if (reply->kind == Kind::suggestion && wanted == Kind::move) tell("PLAY " + coordinates(reply->cell));
        if (reply->kind == Kind::error) deadline = std::min(deadline, std::max(asked + due, now()) + prompt);
        if (last.kind != Kind::error) last = *reply;
      }
      const auto left = std::chrono::ceil<milliseconds>(deadline - now());
      if (stop || left <= 0ms) {
        fail(name, fmt::format("gave no answer to {} in {} ms", name, wait.count()), last);
      }
      const auto output = process_.read(std::min(left, 50ms));
      if (!output) fail(name, process_.ending(prompt).value_or("closed its output") + " after " + name, last);
      replies_.add(*output);
    }
  }

 private:
  [[noreturn]] static void fail(const std::string& command, const std::string& what, const Reply& last) {
    const auto decoded = records::decode(last.text);
    const std::string words = records::excerpt(records::plain_text(decoded ? decoded->utf8 : last.text), 200);
    if (last.kind == Kind::error) throw Forfeit(fmt::format("the engine refused {}: {}", command, words));
    throw Forfeit("the engine " + what + (last.text.empty() ? "" : "; its last line was " + words));
  }

  ChildProcess process_;
  Replies replies_;
};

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
                                *illegal == Illegal::off_board ? "off the board" : "occupied"));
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
      if (restarts_) engine_->ask("RESTART", Kind::ok, 0ms, prompt, stop);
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
