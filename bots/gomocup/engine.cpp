#include "bots/gomocup/engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "bots/warning.hpp"
#include "protocol/records/encoding.hpp"
#include "protocol/records/text.hpp"

namespace inarow::bots {
namespace {

using namespace std::chrono_literals;
using Kind = Reply::Kind;

// Rapfi drops the input that arrives in the instant after its move.
constexpr milliseconds rest_after_move = 10ms;
constexpr int most_errors_shown = 20;

Instant now() { return std::chrono::steady_clock::now(); }

[[noreturn]] void fail(const std::string& command, const std::string& what, const Reply& last, Cause cause) {
  const std::string words = quoted(last);
  if (last.kind == Kind::error) {
    // An engine that has said why it won't answer is not hanging.
    throw Forfeit(fmt::format("the engine refused {}: {}", command, words),
                  cause == Cause::hang ? std::nullopt : std::optional(cause));
  }
  throw Forfeit("the engine " + what + (last.text.empty() ? "" : "; its last line was " + words), cause);
}

}  // namespace

std::string coordinates(Cell cell) { return fmt::format("{},{}", cell.col, cell.row); }

std::string quoted(const Reply& reply) {
  const auto decoded = records::decode(reply.text);
  return records::excerpt(records::plain_text(decoded ? decoded->utf8 : reply.text), 200);
}

Engine::~Engine() {
  tell("END");
  process_.ending(prompt);
}

void Engine::tell(const std::string& command) {
  std::this_thread::sleep_until(listens_from_);
  process_.write(command + "\r\n");
}

void Engine::show_error(const Reply& error) {
  if (errors_ == most_errors_shown) return;
  const bool last = ++errors_ == most_errors_shown;
  warn("the engine says " + quoted(error) + (last ? "; its further errors are not shown" : ""));
}

Reply Engine::ask(const std::string& command, Kind wanted, milliseconds due, milliseconds wait,
                  const std::atomic<bool>& stop) {
  const Instant asked = now();
  const std::string name = command.substr(0, command.find('\r'));
  Instant deadline = asked + wait;
  Reply last;
  tell(command);
  for (;;) {
    while (auto reply = replies_.next()) {
      if (reply->kind == Kind::moves) listens_from_ = now() + rest_after_move;
      if (reply->kind == wanted) return *reply;
      if (reply->kind == Kind::suggestion && wanted == Kind::moves) {
        tell("PLAY " + coordinates(reply->cells.front()));
      } else if (reply->kind == Kind::error) {
        show_error(*reply);
        deadline = std::min(deadline, std::max(asked + due, now()) + prompt);
      }
      if (last.kind != Kind::error) last = *reply;
    }
    const auto left = std::chrono::ceil<milliseconds>(deadline - now());
    if (stop || left <= 0ms) {
      fail(name, fmt::format("gave no answer to {} in {} ms", name, wait.count()), last, Cause::hang);
    }
    const auto output = process_.read(std::min(left, 50ms));
    if (!output) {
      fail(name, process_.ending(prompt).value_or("closed its output") + " after " + name, last,
           Cause::crash);
    }
    replies_.add(*output);
  }
}

}  // namespace inarow::bots
