// Lets the pages of the sites in --allow-origin read /api. They get no cookie and may send no admin token.
#pragma once

#include "server/net/http/messages.hpp"
#include "server/net/http/origin.hpp"

namespace inarow {

inline void allow_cross_origin(HttpResponse& response, std::string_view origin,
                               std::span<const std::string> allowed) {
  if (allowed.empty()) return;
  response.headers["Vary"] = "Origin";
  if (!origin_is_listed(origin, allowed)) return;
  response.headers["Access-Control-Allow-Origin"] = origin;
  response.headers["Access-Control-Expose-Headers"] = "Content-Disposition, Date, Retry-After";
}

// What a browser asks before it posts JSON to another site.
inline HttpResponse preflight_response() {
  return {.status = 204,
          .headers = {{"Access-Control-Allow-Methods", "GET, POST"},
                      {"Access-Control-Allow-Headers", "Content-Type"},
                      {"Access-Control-Max-Age", "7200"}}};
}

}  // namespace inarow
