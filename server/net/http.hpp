// HTTP requests and responses as the routes see them, free of Beast.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/json_writer.hpp"

namespace inarow {

struct HttpRequest {
  std::string method;  // HEAD arrives as GET
  std::string path;    // decoded
  std::map<std::string, std::string, std::less<>> query;
  std::string body;
  std::string if_none_match;
  bool accepts_gzip = false;
};

struct HttpResponse {
  int status = 200;
  std::string content_type = "application/json";
  std::string body;
  std::map<std::string, std::string> headers;
};

// Called once, at once or later.
using Respond = std::function<void(HttpResponse)>;

// `write_members` is given a `JsonWriter` and calls `field`.
template <class WriteMembers>
HttpResponse json_response(WriteMembers write_members) {
  HttpResponse response;
  JsonWriter json(response.body);
  json.object([&] { write_members(json); });
  return response;
}

inline HttpResponse http_error(int status, std::string_view code, std::string_view message) {
  HttpResponse response = json_response([&](JsonWriter& json) {
    json.field("code", code);
    json.field("message", message);
  });
  response.status = status;
  return response;
}

inline HttpResponse http_unavailable() {
  HttpResponse response =
      http_error(503, "unavailable", "The server cannot do that right now. Try again soon.");
  response.headers.emplace("Retry-After", "1");
  return response;
}

inline HttpResponse http_not_found() {
  return http_error(404, "not_found", "There is nothing at that address. Check the link.");
}

}  // namespace inarow
