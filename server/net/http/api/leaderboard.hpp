// The route /api/leaderboard: the rated players of one variant, best first.
#pragma once

#include "server/net/http/respond.hpp"
#include "server/play/ports/history.hpp"

namespace inarow {

class LeaderboardApi {
 public:
  explicit LeaderboardApi(History& history) : history_(history) {}

  void list(const HttpRequest& request, const Respond& respond) const;

 private:
  History& history_;
};

}  // namespace inarow
