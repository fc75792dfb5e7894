#include "server/net/http/messages.hpp"

#include <boost/url/parse.hpp>

namespace inarow {

bool parse_target(std::string_view target, HttpRequest& request) {
  const auto url = boost::urls::parse_origin_form(target);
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

HttpResponse http_not_found() {
  return http_error(404, "not_found", "There is nothing at that address. Check the link.");
}

}  // namespace inarow
