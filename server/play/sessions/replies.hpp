// A connection's errors and pongs, and how far its requests may run ahead of their answers.
#pragma once

#include "protocol/request.hpp"
#include "server/play/ports/monitor.hpp"
#include "server/play/sessions/session.hpp"
#include "server/play/tournaments/attendance.hpp"

namespace inarow {

class Replies {
 public:
  Replies(CommitQueue& commits, Monitor& monitor, Attendance& attendance)
      : commits_(commits), monitor_(monitor), attendance_(attendance) {}

  void pong(Session& session);
  void refuse(Session& session, const Request& request, Refusal refusal);
  // The request was carried out, so its answer is in the gathering batch, with the events that it made.
  void note_answer(Session& session, std::size_t events = 0);

  // If not, the connection is resumed once the gathering batch is committed.
  bool may_read_on(const Session& session);

 private:
  template <class Message>
  void reply(Session& session, const Message& message);

  CommitQueue& commits_;
  Monitor& monitor_;
  Attendance& attendance_;
};

}  // namespace inarow
