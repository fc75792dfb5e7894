// What `play` knows of each open connection.
#pragma once

#include <unordered_map>

#include "server/play/commit/commit_queue.hpp"
#include "server/play/players/player.hpp"
#include "server/play/time/rate_limit.hpp"

namespace inarow {

struct Session : Requester {
  Bucket requests;
  Bucket refusals_for_rate;
  bool expelled = false;

  BatchNumber answer_batch = 0;  // holds the latest answer
  int answers_in_batch = 0;
};

using Sessions = std::unordered_map<ConnectionId, Session>;

}  // namespace inarow
