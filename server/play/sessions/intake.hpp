// Takes each request through its steps: resolve, limit, admit, wait for a load, route.
#pragma once

#include <deque>
#include <string_view>

#include "server/play/sessions/replies.hpp"
#include "server/play/sessions/request_limits.hpp"
#include "server/play/sessions/resolver.hpp"
#include "server/play/sessions/router.hpp"

namespace inarow {

class Intake {
 public:
  Intake(const CommitQueue& commits, Notices& notices, Sessions& sessions, Resolver& resolver,
         RequestLimits& limits, Router& router, Replies& replies)
      : commits_(commits),
        notices_(notices),
        sessions_(sessions),
        resolver_(resolver),
        limits_(limits),
        router_(router),
        replies_(replies) {}

  // Returns whether the connection's next request may follow at once.
  bool receive(ConnectionId connection, std::string_view text);

  // Carries on with one request that waited for this batch, whose loads are in memory. Returns false when
  // there is none left.
  bool serve_next_waiting(BatchNumber batch, const Loaded& loaded);
  // In an outage no load will come.
  void refuse_all_waiting();

 private:
  // A request whose connection is not read until its load lands.
  struct Waiting {
    ConnectionId connection = 0;
    BatchNumber batch = 0;
    ResolvedRequest resolved;
  };

  [[nodiscard]] Refused check_admission(const Session& session, const Request& request) const;
  bool serve_or_wait(Session& session, ResolvedRequest& resolved, const Loaded& loaded);
  void refuse_as_unreadable(Session& session, const Request& request);
  void resume(const Session& session);

  const CommitQueue& commits_;
  Notices& notices_;
  Sessions& sessions_;
  Resolver& resolver_;
  RequestLimits& limits_;
  Router& router_;
  Replies& replies_;
  std::deque<Waiting> waiting_;  // in order of batch
};

}  // namespace inarow
