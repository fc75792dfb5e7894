#include "bots/gomocup/conversation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "protocol/records/rule_words.hpp"

namespace inarow::bots {
namespace {

using namespace std::chrono_literals;
using Kind = Reply::Kind;

// In the order played, since some engines ignore the third field and alternate colours.
std::string listing(const std::string& command, const Game& game, bool with_owners) {
  std::string lines = command + "\r\n";
  for (int ply = 0; const Cell cell : game.moves()) {
    const char* owner = side_after(ply++) == game.turn() ? ",1" : ",2";
    lines += coordinates(cell) + (with_owners ? owner : "") + "\r\n";
  }
  return lines + "DONE";
}

std::string fault_of(Illegal illegal, const Game& game, Cell cell) {
  if (illegal == Illegal::forbidden)
    return fmt::format("forbidden as {}", describe(game.foul_at(cell).value()));
  return illegal == Illegal::off_board ? "off the board" : "occupied";
}

void check_legal(Game game, const Reply& reply) {
  for (const Cell cell : reply.cells) {
    if (const auto illegal = game.play(game.turn(), cell)) {
      throw Forfeit(fmt::format("the engine played \"{}\", which is {}", coordinates(cell),
                                fault_of(*illegal, game, cell)),
                    Cause::illegal_move);
    }
  }
}

bool answers_swap2(int marks, std::size_t moves) {
  if (marks == 0) return moves == Swap2::marks_at_first_choice;
  return moves <= (marks == Swap2::marks_at_first_choice ? 2U : 1U);
}

}  // namespace

Conversation::Conversation(const EngineOptions& options)
    : options_(options),
      command_(parse_command(options.command)),
      engine_(std::make_unique<Engine>(command_)) {}

void Conversation::prepare(const Position& position, const std::atomic<bool>& stop) {
  if (game_ != position.id || !healthy_) begin_game(position, stop);
}

Cell Conversation::move(const Position& position, const std::atomic<bool>& stop) {
  prepare(position, stop);
  const std::vector<Cell>& moves = position.game.moves();
  const bool one_behind =
      moves.size() == seen_.size() + 1 && std::equal(seen_.begin(), seen_.end(), moves.begin());
  if (!seen_.empty() && !one_behind) begin_game(position, stop);

  const Allowance time = allowance_for(position.clock, options_);
  tell_time(time);
  healthy_ = false;
  Reply reply = engine_->ask(command_for(position), Kind::moves, time.turn, time.wait, stop);
  if (reply.cells.empty())
    throw Forfeit("the engine said " + quoted(reply) + " for a move", Cause::illegal_move);
  reply.cells.resize(1);
  check_legal(position.game, reply);
  healthy_ = true;
  seen_ = moves;
  seen_.push_back(reply.cells.front());
  return seen_.back();
}

std::vector<Cell> Conversation::opening(const Position& position, const std::atomic<bool>& stop) {
  prepare(position, stop);
  const int marks = position.game.ply();
  healthy_ = false;
  Reply reply = ask_swap2(position, stop);
  // Rapfi passes over marks that have no owner, unlike the protocol, and answers for an empty board.
  if (marks > 0 && answers_swap2(0, reply.cells.size()) && !std::exchange(swap2_needs_owners_, true)) {
    reply = ask_swap2(position, stop);
  }
  if (!answers_swap2(marks, reply.cells.size())) {
    throw Forfeit(fmt::format("the engine answered SWAP2BOARD of {} marks with {}", marks, quoted(reply)),
                  std::nullopt);
  }
  check_legal(position.game, reply);
  healthy_ = true;
  return std::move(reply.cells);
}

Reply Conversation::ask_swap2(const Position& position, const std::atomic<bool>& stop) {
  const Allowance time = opening_allowance_for(position, options_);
  tell_time(time);
  const std::string command = listing("SWAP2BOARD", position.game, swap2_needs_owners_);
  return engine_->ask(command, Kind::moves, 2 * time.turn, time.wait, stop);
}

void Conversation::begin_game(const Position& position, const std::atomic<bool>& stop) {
  const Rules& rules = position.game.rules();
  const bool reusable = std::exchange(healthy_, false) && rules_ == rules;
  seen_.clear();
  if (!reusable || !restart(stop)) start(rules, stop);
  engine_->tell(fmt::format("INFO rule {}", records::gomocup_number(rules.rule)));
  game_ = position.id;
  healthy_ = true;
}

void Conversation::start(const Rules& rules, const std::atomic<bool>& stop) {
  if (rules_) {
    engine_.reset();
    engine_ = std::make_unique<Engine>(command_);
  }
  rules_ = rules;
  const std::string command = rules.is_square() ? fmt::format("START {}", rules.size)
                                                : fmt::format("RECTSTART {},{}", rules.cols(), rules.rows());
  try {
    engine_->ask(command, Kind::ok, 0ms, options_.patience, stop);
  } catch (const Forfeit& forfeit) {
    if (forfeit.cause != Cause::hang) throw;
    throw Forfeit(fmt::format("{}. {}If it starts slowly, raise --engine-timeout", forfeit.what(),
                              rules.is_square() ? "" : "It may play only on square boards. "),
                  Cause::hang);
  }
}

// RESTART is optional, and an engine that lacks it may say nothing. It is not asked twice.
bool Conversation::restart(const std::atomic<bool>& stop) {
  try {
    if (restarts_) engine_->ask("RESTART", Kind::ok, 0ms, Engine::prompt, stop);
  } catch (const Forfeit&) {
    restarts_ = false;
  }
  return restarts_;
}

void Conversation::tell_time(const Allowance& time) {
  engine_->tell(fmt::format("INFO timeout_turn {}", time.turn.count()));
  if (seen_.empty()) engine_->tell(fmt::format("INFO timeout_match {}", time.match.count()));
  engine_->tell(fmt::format("INFO time_left {}", time.left.count()));
}

std::string Conversation::command_for(const Position& position) const {
  const std::vector<Cell>& moves = position.game.moves();
  if (moves.empty()) return "BEGIN";
  if (moves.size() == seen_.size() + 1) return "TURN " + coordinates(moves.back());
  return listing("BOARD", position.game, true);
}

}  // namespace inarow::bots
