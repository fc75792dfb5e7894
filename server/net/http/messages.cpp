#include "server/net/http/messages.hpp"

#include <fmt/core.h>

#include <boost/url/parse.hpp>
#include <cctype>
#include <chrono>

namespace inarow {
namespace {

bool begins_with_escape(std::string_view text) {
  const auto is_hex = [](unsigned char letter) { return std::isxdigit(letter) != 0; };
  return text.size() >= 3 && text[0] == '%' && is_hex(text[1]) && is_hex(text[2]);
}

// Browsers send some characters as they are that a URL may hold only escaped.
std::string escape_like_a_url(std::string_view target) {
  constexpr std::string_view left_unescaped = "[]|{}^`\\";
  const std::size_t query = target.find('?');
  std::string escaped;
  for (std::size_t at = 0; at < target.size(); ++at) {
    const char letter = target[at];
    const bool is_lone_percent = at > query && letter == '%' && !begins_with_escape(target.substr(at));
    if (is_lone_percent || left_unescaped.find(letter) != std::string_view::npos) {
      escaped += fmt::format("%{:02X}", static_cast<int>(letter));
    } else {
      escaped += letter;
    }
  }
  return escaped;
}

}  // namespace

bool parse_target(std::string_view target, HttpRequest& request) {
  const std::string escaped = escape_like_a_url(target);
  const auto url = boost::urls::parse_origin_form(escaped);
  if (!url) return false;
  request.path = url->path();
  for (const auto& parameter : url->params()) request.query[parameter.key] = parameter.value;
  return true;
}

HttpResponse http_error(int status, std::string_view code, std::string_view message) {
  HttpResponse response = json_response([&](JsonWriter& json) {
    json.field("code", code);
    json.field("message", message);
  });
  response.status = status;
  return response;
}

HttpResponse http_unavailable() {
  HttpResponse response =
      http_error(503, "unavailable", "The server cannot do that right now. Try again soon.");
  response.headers.emplace("Retry-After", "1");
  return response;
}

HttpResponse http_rate_limited(std::string_view message, std::int64_t retry_ms) {
  HttpResponse response = http_error(429, "rate_limited", message);
  response.headers["Retry-After"] =
      std::to_string(std::chrono::ceil<std::chrono::seconds>(std::chrono::milliseconds(retry_ms)).count());
  return response;
}

HttpResponse http_not_found() {
  return http_error(404, "not_found", "There is nothing at that address. Check the link.");
}

}  // namespace inarow
