#include "server/net/http/api/identity.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <chrono>
#include <optional>

namespace inarow {
namespace {

// The longest that browsers allow. Each visit renews it.
constexpr std::chrono::seconds cookie_lifetime = std::chrono::days(400);
constexpr std::size_t max_token_bytes = 128;

bool is_alphanumeric(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char letter) { return std::isalnum(letter) != 0; });
}

bool could_be_token(std::string_view text) { return text.size() <= max_token_bytes && is_alphanumeric(text); }

// A browser shares its cookies between the ports of a host, and each may have a server of its own.
std::string cookie_name(std::string_view host) {
  const std::size_t colon = host.rfind(':');
  const std::string_view port = colon == std::string_view::npos ? "" : host.substr(colon + 1);
  return fmt::format("inarow{}", is_alphanumeric(port) ? port : "");
}

std::optional<std::string> token_in(const HttpRequest& request) {
  const std::string cookies = "; " + request.cookies;
  const std::string start = fmt::format("; {}=", cookie_name(request.host));
  const std::size_t found = cookies.find(start);
  if (found == std::string::npos) return std::nullopt;
  const std::size_t first = found + start.size();
  std::string token = cookies.substr(first, cookies.find(';', first) - first);
  if (token.empty() || !could_be_token(token)) return std::nullopt;
  return token;
}

}  // namespace

// With no Path, the browser sends it to this route alone, under whatever prefix a proxy adds.
void keep_token(const HttpRequest& request, const Respond& respond) {
  const std::string& token = request.body;
  if (!could_be_token(token)) {
    return respond(http_error(400, "bad_field", "The body must be a token, or empty to forget it."));
  }
  const std::string cookie = fmt::format(
      "{}={}; Max-Age={}; HttpOnly; SameSite=Strict{}", cookie_name(request.host), token,
      token.empty() ? 0 : cookie_lifetime.count(), request.origin.starts_with("https:") ? "; Secure" : "");
  respond({.status = 204, .headers = {{"Set-Cookie", cookie}}});
}

void recall_token(const HttpRequest& request, const Respond& respond) {
  respond(json_response([&](JsonWriter& json) { json.field("token", token_in(request)); }));
}

}  // namespace inarow
