#include "server/play/sessions/intake.hpp"

#include <utility>

namespace inarow {
namespace {

Refusal unavailable() {
  constexpr std::int64_t retry_ms = 500;
  return {.code = ErrorCode::unavailable,
          .message = "The server cannot save games right now, and no clock runs. Wait, then ask again.",
          .retry_ms = retry_ms};
}

Refusal unreadable() {
  constexpr std::int64_t retry_ms = 1000;
  return {.code = ErrorCode::unavailable,
          .message = "The server could not read what that needs from its storage. Wait, then ask again.",
          .retry_ms = retry_ms};
}

}  // namespace

bool Intake::receive(ConnectionId connection, std::string_view text) {
  static const Loaded nothing_loaded;
  Session& session = sessions_.at(connection);
  if (session.expelled) return true;
  ResolvedRequest resolved = resolver_.resolve(session, text);

  // Legal moves are free, so that no bot is too fast to play.
  Refused refusal = resolved.is_legal_move() ? std::nullopt : limits_.charge(session);
  if (!refusal) refusal = check_admission(session, resolved.request);
  if (refusal) {
    replies_.refuse(session, resolved.request, std::move(*refusal));
  } else if (std::holds_alternative<request::Ping>(resolved.request.body)) {
    replies_.pong(session);
  } else if (!serve_or_wait(session, resolved, nothing_loaded)) {
    return false;
  }
  return replies_.may_read_on(session);
}

Refused Intake::check_admission(const Session& session, const Request& request) const {
  if (const auto* malformed = std::get_if<Refusal>(&request.body)) return *malformed;
  if (std::holds_alternative<request::Ping>(request.body)) return std::nullopt;
  const bool is_hello = std::holds_alternative<request::Hello>(request.body);
  if (!is_hello && !session.player) return Refusal{ErrorCode::hello_first, R"(Send {"type":"hello"} first.)"};
  if (is_hello && session.player) {
    return Refusal{ErrorCode::hello_twice,
                   "This connection has its player. Open another to be someone else."};
  }
  if (!commits_.storage_works()) return unavailable();
  return std::nullopt;
}

// Returns false if the request waits.
bool Intake::serve_or_wait(Session& session, ResolvedRequest& resolved, const Loaded& loaded) {
  if (resolver_.load_missing(resolved)) {
    waiting_.push_back({session.connection, commits_.batch_number(), std::move(resolved)});
    return false;
  }
  const std::size_t events_before = commits_.events_gathered();
  if (auto refusal = router_.route(session, resolved, loaded)) {
    replies_.refuse(session, resolved.request, std::move(*refusal));
  } else {
    replies_.note_answer(session, commits_.events_gathered() - events_before);
  }
  return true;
}

bool Intake::serve_next_waiting(BatchNumber batch, const Loaded& loaded) {
  if (waiting_.empty() || waiting_.front().batch != batch) return false;
  Waiting waiting = std::move(waiting_.front());
  waiting_.pop_front();

  if (const auto found = sessions_.find(waiting.connection);
      found != sessions_.end() && !found->second.expelled) {
    Session& session = found->second;
    resolver_.look_up(session, waiting.resolved);
    if (resolver_.load_failed(waiting.resolved, loaded.failed)) {
      refuse_as_unreadable(session, waiting.resolved.request);
    } else if (serve_or_wait(session, waiting.resolved, loaded)) {
      resume(session);
    }
  }
  return true;
}

void Intake::refuse_as_unreadable(Session& session, const Request& request) {
  const auto* hello = std::get_if<request::Hello>(&request.body);
  if (hello != nullptr && hello->token) notices_.post(notice::LoginFailed{hint_of(*hello->token)});
  replies_.refuse(session, request, unreadable());
  resume(session);
}

void Intake::refuse_all_waiting() {
  for (const Waiting& waiting : std::exchange(waiting_, {})) {
    const auto found = sessions_.find(waiting.connection);
    if (found == sessions_.end() || found->second.expelled) continue;
    replies_.refuse(found->second, waiting.resolved.request, unavailable());
    resume(found->second);
  }
}

void Intake::resume(const Session& session) {
  if (replies_.may_read_on(session)) notices_.post(notice::ResumeReading{session.connection});
}

}  // namespace inarow
