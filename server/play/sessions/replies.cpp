#include "server/play/sessions/replies.hpp"

#include <algorithm>

namespace inarow {
namespace {

constexpr int max_answers_in_batch = 32;

}  // namespace

void Replies::pong(Session& session) { reply(session, message::Pong{}); }

void Replies::refuse(Session& session, const Request& request, Refusal refusal) {
  monitor_.refused(refusal.code);
  const bool is_our_fault = refusal.code == ErrorCode::unavailable;
  if (session.player && !is_our_fault) attendance_.player_refused(*session.player, refusal);
  reply(session, message::Error{std::move(refusal), request.type, request.game, request.tournament});
}

// In an outage all output is held. The only replies made then say nothing of any game, so they go
// ahead, unless that would put them before an earlier answer to the same connection.
template <class Message>
void Replies::reply(Session& session, const Message& message) {
  if (!commits_.storage_works() && commits_.is_committed(session.answer_batch)) {
    commits_.tell_without_waiting(session.connection, message);
  } else {
    commits_.tell(session.connection, message);
    note_answer(session);
  }
}

// A request counts once for each of its events. One that gives the store much to do is so followed by a wait
// for the commit, which its address pays for.
void Replies::note_answer(Session& session, std::size_t events) {
  const BatchNumber batch = commits_.batch_number();
  if (session.answer_batch != batch) session.answers_in_batch = 0;
  session.answers_in_batch += std::max(1, static_cast<int>(events));
  session.answer_batch = batch;
}

bool Replies::may_read_on(const Session& session) {
  if (session.answer_batch != commits_.batch_number()) return true;
  if (session.answers_in_batch < max_answers_in_batch && !commits_.is_full()) return true;
  commits_.after_commit(notice::ResumeReading{session.connection});
  return false;
}

}  // namespace inarow
