// Finds the route for an HTTP request. The routes themselves are listed in routes.cpp.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "server/net/http/respond.hpp"

namespace inarow {

inline constexpr std::size_t small_body_bytes = 4096;

struct Route {
  std::string_view method;
  // A path with at most one wildcard: `{id}` matches up to a dot or a slash, and a final `*` anything.
  std::string_view pattern;
  std::function<void(const HttpRequest&, const Respond&)> handle;
  std::size_t max_body_bytes = small_body_bytes;
};

// Of the route that `dispatch` would call.
std::size_t max_body_bytes(std::span<const Route> routes, const HttpRequest& request);

// Calls the first route with the request's path and method. If only other methods match, answers 405.
void dispatch(std::span<const Route> routes, HttpRequest request, const Respond& respond);

}  // namespace inarow
