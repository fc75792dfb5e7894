// The limit on a connection's rate of requests, and what playing a game earns back.
#pragma once

#include "protocol/refusal.hpp"
#include "server/play/policy.hpp"
#include "server/play/rooms/room_limits.hpp"
#include "server/play/sessions/session.hpp"

namespace inarow {

class RequestLimits {
 public:
  RequestLimits(const Moment& now, const Policy& policy, CommitQueue& commits, Sessions& sessions,
                RoomLimits& room_limits)
      : now_(now), policy_(policy), commits_(commits), sessions_(sessions), room_limits_(room_limits) {}

  // Charges for one request. A connection that keeps asking too fast is expelled.
  Refused charge(Session& session);

  // Gives back what starting this game cost, so that fast bots can play one game after another.
  void refund_finished_game(const LiveRoom& room);

 private:
  const Moment& now_;
  const Policy& policy_;
  CommitQueue& commits_;
  Sessions& sessions_;
  RoomLimits& room_limits_;
};

}  // namespace inarow
