#include "server/cluster/callers.hpp"

#include <utility>

namespace inarow::cluster {
namespace {

// Long enough for a dead leader's lease to lapse.
constexpr Millis connection_patience(5000);
// Long enough for a leader that was stopped to hand over.
constexpr Millis question_patience(1000);

}  // namespace

void Callers::attach(Play& play, Moment now) {
  play_ = &play;
  for (const auto& [connection, waiting] : std::exchange(waiting_, {})) {
    connect(connection, waiting.address, now.instant);
    if (waiting.first_request && play.receive(connection, *waiting.first_request, now))
      sink_.resume(connection);
  }
  for (auto& [ticket, waiting] : std::exchange(unasked_, {})) {
    ask(std::move(waiting.question), std::move(waiting.answer), now.instant);
  }
}

void Callers::detach() {
  play_ = nullptr;
  for (const ConnectionId connection : std::exchange(attached_, {}))
    sink_.expel(connection, Expulsion::interrupted);
  for (const auto& [ticket, answer] : std::exchange(unanswered_, {})) answer(std::nullopt);
}

void Callers::end_long_waits(Instant now) {
  while (!waiting_.empty() && now >= waiting_.begin()->second.since + connection_patience) {
    sink_.expel(waiting_.extract(waiting_.begin()).key(), Expulsion::interrupted);
  }
  while (!unasked_.empty() && now >= unasked_.begin()->second.since + question_patience) {
    unasked_.extract(unasked_.begin()).mapped().answer(std::nullopt);
  }
}

void Callers::connect(ConnectionId connection, const IpAddress& address, Instant now) {
  if (play_ == nullptr) {
    waiting_.emplace(connection, WaitingConnection{now, address});
    return;
  }
  attached_.insert(connection);
  play_->connect(connection, address);
}

// One that is neither attached nor waiting is being closed.
bool Callers::receive(ConnectionId connection, std::string_view text, Moment now) {
  if (attached_.contains(connection)) return play_->receive(connection, text, now);
  const auto found = waiting_.find(connection);
  if (found == waiting_.end()) return true;
  found->second.first_request = text;
  return false;
}

void Callers::disconnect(ConnectionId connection, Moment now) {
  waiting_.erase(connection);
  if (attached_.erase(connection) > 0) play_->disconnect(connection, now);
}

bool Callers::has_said_hello(ConnectionId connection) const {
  return attached_.contains(connection) && play_->has_said_hello(connection);
}

void Callers::ask(Question question, Answer<Findings> answer, Instant now) {
  const std::uint64_t ticket = ++last_ticket_;
  if (play_ == nullptr) {
    unasked_.emplace(ticket, WaitingQuestion{now, std::move(question), std::move(answer)});
    return;
  }
  unanswered_.emplace(ticket, std::move(answer));
  play_->ask(std::move(question), [this, ticket](std::optional<Findings> findings) {
    if (const auto asked = unanswered_.extract(ticket)) asked.mapped()(std::move(findings));
  });
}

}  // namespace inarow::cluster
