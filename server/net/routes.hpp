// Which HTTP request gets which answer.
#pragma once

#include <optional>

#include "server/net/api.hpp"
#include "server/net/metrics.hpp"

namespace inarow {

// Fills in the path and the query. Returns false for a target that is not a URL's path.
bool parse_target(std::string_view target, HttpRequest& request);

class Routes {
 public:
  Routes(Service& service, History& history, Analyst& analyst, Metrics& metrics, std::string web_root)
      : service_(service),
        metrics_(metrics),
        api_(service, history, analyst),
        web_root_(std::move(web_root)) {}

  void handle(const HttpRequest& request, const Respond& respond);

 private:
  Service& service_;
  Metrics& metrics_;
  Api api_;
  std::string web_root_;
};

}  // namespace inarow
