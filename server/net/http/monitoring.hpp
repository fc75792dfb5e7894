// The routes for whoever watches the server: its health, whether it can take players, and its metrics.
#pragma once

#include "server/net/http/respond.hpp"
#include "server/net/metrics.hpp"
#include "server/play/play.hpp"

namespace inarow {

class Monitoring {
 public:
  Monitoring(const Play& play, Metrics& metrics) : play_(play), metrics_(metrics) {}

  void health(const HttpRequest& /*request*/, const Respond& respond) const {
    respond(play_.health() == Health::failing ? http_unavailable() : HttpResponse{200, "text/plain", "ok\n"});
  }

  void readiness(const HttpRequest& request, const Respond& respond) const {
    if (play_.health() != Health::standing_by) return health(request, respond);
    respond(http_error(503, "unavailable", "This node is not the leader, or has no bus to the others."));
  }

  void metrics(const HttpRequest& /*request*/, const Respond& respond) const {
    respond({200, "text/plain; version=0.0.4", metrics_.text(play_.census())});
  }

 private:
  const Play& play_;
  Metrics& metrics_;
};

}  // namespace inarow
