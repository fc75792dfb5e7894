// HTTP requests and responses as the routes see them, free of Beast.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "protocol/json/json_writer.hpp"

namespace inarow {

struct HttpRequest {
  std::string address;  // the client's, as the limits count it
  std::string method;   // HEAD arrives as GET
  std::string path;     // decoded
  std::string path_id;  // what stands in the path for its route's {id}
  std::map<std::string, std::string, std::less<>> query;
  std::string body;
  std::string if_none_match;
  bool accepts_gzip = false;
  std::string host;
  std::string origin;
  std::string cookies;
  std::string authorization;
};

class Respond;

struct HttpResponse {
  int status = 200;
  std::string content_type = "application/json";
  std::string body;
  std::map<std::string, std::string> headers;
  // Makes this one piece of a stream. Once it is sent, `rest` is called to respond with the next piece. A
  // later piece whose status is not 200 cuts the stream short, so that it cannot pass for whole.
  std::function<void(const Respond&)> rest;
};

// Fills in the path and the query. Returns false for a target that is not a URL's path.
bool parse_target(std::string_view target, HttpRequest& request);

// `write_members` is given a `JsonWriter` and calls `field`.
template <class WriteMembers>
HttpResponse json_response(WriteMembers write_members) {
  HttpResponse response;
  JsonWriter json(response.body);
  json.object([&] { write_members(json); });
  return response;
}

HttpResponse http_error(int status, std::string_view code, std::string_view message);
HttpResponse http_unavailable();
HttpResponse http_rate_limited(std::string_view message, std::int64_t retry_ms);
HttpResponse http_not_found();

}  // namespace inarow
