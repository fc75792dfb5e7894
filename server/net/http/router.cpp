#include "server/net/http/router.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <optional>
#include <set>

namespace inarow {
namespace {

constexpr std::string_view id_placeholder = "{id}";

// On a match, gives what stands for `{id}`, which is empty if the pattern has none.
std::optional<std::string_view> match(std::string_view pattern, std::string_view path) {
  const std::string_view prefix = pattern.substr(0, pattern.find_first_of("{*"));
  if (!path.starts_with(prefix)) return std::nullopt;
  pattern.remove_prefix(prefix.size());
  path.remove_prefix(prefix.size());

  std::string_view id;
  if (pattern.starts_with(id_placeholder)) {
    id = path.substr(0, path.find_first_of("./"));
    pattern.remove_prefix(id_placeholder.size());
    path.remove_prefix(id.size());
  }
  if (pattern != "*" && pattern != path) return std::nullopt;
  return id;
}

HttpResponse method_not_allowed(std::set<std::string_view> methods) {
  if (methods.contains("GET")) methods.insert("HEAD");
  const std::string allowed = fmt::format("{}", fmt::join(methods, ", "));
  HttpResponse response = http_error(405, "method_not_allowed", fmt::format("Use {} here.", allowed));
  response.headers["Allow"] = allowed;
  return response;
}

}  // namespace

std::size_t max_body_bytes(std::span<const Route> routes, const HttpRequest& request) {
  for (const Route& route : routes) {
    if (route.method == request.method && match(route.pattern, request.path)) return route.max_body_bytes;
  }
  return small_body_bytes;
}

void dispatch(std::span<const Route> routes, HttpRequest request, const Respond& respond) {
  std::set<std::string_view> other_methods;
  for (const Route& route : routes) {
    const auto id = match(route.pattern, request.path);
    if (!id) continue;
    if (route.method == request.method) {
      request.path_id = *id;
      return route.handle(request, respond);
    }
    other_methods.insert(route.method);
  }
  respond(other_methods.empty() ? http_not_found() : method_not_allowed(std::move(other_methods)));
}

}  // namespace inarow
