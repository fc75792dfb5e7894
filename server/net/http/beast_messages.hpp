// Between Beast's HTTP messages and those that the routes see.
#pragma once

#include <algorithm>
#include <boost/beast/http/message.hpp>
#include <boost/beast/http/rfc7230.hpp>
#include <boost/beast/http/string_body.hpp>
#include <optional>

#include "server/net/connections/http_date.hpp"
#include "server/net/http/content_policy.hpp"
#include "server/net/http/messages.hpp"

namespace inarow {

namespace http = boost::beast::http;

using BeastRequest = http::request<http::string_body>;
using BeastResponse = http::response<http::string_body>;

inline bool accepts_gzip(const BeastRequest& message) {
  for (const auto& [coding, parameters] : http::ext_list(message[http::field::accept_encoding])) {
    if (!boost::beast::iequals(coding, "gzip")) continue;
    return std::none_of(parameters.begin(), parameters.end(), [](const auto& parameter) {
      return parameter.first == "q" && parameter.second.find_first_not_of("0.") == std::string_view::npos;
    });
  }
  return false;
}

// Every X-Forwarded-For header, as one list.
inline std::string forwarded_for(const BeastRequest& message) {
  std::string list;
  for (auto [field, last] = message.equal_range("X-Forwarded-For"); field != last; ++field) {
    list.append(",").append(field->value());
  }
  return list;
}

// Gives nothing if the target is not a URL's path.
inline std::optional<HttpRequest> from_beast(const BeastRequest& message) {
  HttpRequest request{
      .method = message.method() == http::verb::head ? "GET" : std::string(message.method_string()),
      .body = message.body(),
      .if_none_match = std::string(message[http::field::if_none_match]),
      .accepts_gzip = accepts_gzip(message),
      .host = std::string(message[http::field::host]),
      .origin = std::string(message[http::field::origin]),
      .cookies = std::string(message[http::field::cookie]),
      .authorization = std::string(message[http::field::authorization])};
  if (!parse_target(message.target(), request)) return std::nullopt;
  return request;
}

// Adds the headers that every response has.
inline BeastResponse to_beast(HttpResponse response, unsigned version, bool keep_alive) {
  BeastResponse message;
  message.version(version);
  message.result(response.status);
  message.keep_alive(keep_alive);
  message.set(http::field::date, http_date());
  message.set(http::field::content_type, response.content_type);
  message.set(http::field::cache_control, "no-store");
  message.set("Content-Security-Policy", base_content_policy);
  message.set("X-Content-Type-Options", "nosniff");
  message.set("Referrer-Policy", "no-referrer");
  for (const auto& [name, value] : response.headers) message.set(name, value);
  const bool has_body =
      message.result() != http::status::not_modified && message.result() != http::status::no_content;
  if (has_body) message.content_length(response.body.size());
  message.body() = std::move(response.body);
  return message;
}

}  // namespace inarow
