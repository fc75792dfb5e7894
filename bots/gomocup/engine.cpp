#include "bots/gomocup/engine.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/records/encoding.hpp"
#include "protocol/records/text.hpp"

namespace inarow::bots {
namespace {

using namespace std::chrono_literals;
using Kind = Reply::Kind;

Instant now() { return std::chrono::steady_clock::now(); }

[[noreturn]] void fail(const std::string& command, const std::string& what, const Reply& last, Cause cause) {
  const auto decoded = records::decode(last.text);
  const std::string words = records::excerpt(records::plain_text(decoded ? decoded->utf8 : last.text), 200);
  if (last.kind == Kind::error) {
    // An engine that has said why it won't answer is not hanging.
    throw Forfeit(fmt::format("the engine refused {}: {}", command, words),
                  cause == Cause::hang ? std::nullopt : std::optional(cause));
  }
  throw Forfeit("the engine " + what + (last.text.empty() ? "" : "; its last line was " + words), cause);
}

}  // namespace

std::string coordinates(Cell cell) { return fmt::format("{},{}", cell.col, cell.row); }

Engine::~Engine() {
  tell("END");
  process_.ending(prompt);
}

void Engine::tell(const std::string& command) { process_.write(command + "\r\n"); }

Reply Engine::ask(const std::string& command, Kind wanted, milliseconds due, milliseconds wait,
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
