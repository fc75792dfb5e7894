// The routes for whoever watches the server: its health and its metrics.
#pragma once

#include "server/net/http/respond.hpp"
#include "server/net/metrics.hpp"
#include "server/play/service.hpp"

namespace inarow {

class Monitoring {
 public:
  Monitoring(const Service& service, Metrics& metrics) : service_(service), metrics_(metrics) {}

  void health(const HttpRequest& /*request*/, const Respond& respond) const {
    respond(service_.is_healthy() ? HttpResponse{200, "text/plain", "ok\n"} : http_unavailable());
  }

  void metrics(const HttpRequest& /*request*/, const Respond& respond) const {
    respond({200, "text/plain; version=0.0.4", metrics_.text(service_.census())});
  }

 private:
  const Service& service_;
  Metrics& metrics_;
};

}  // namespace inarow
