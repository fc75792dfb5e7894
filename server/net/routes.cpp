#include "server/net/routes.hpp"

#include <boost/url/parse.hpp>

#include "server/net/assets.hpp"
#include "server/net/parameters.hpp"
#include "server/net/qr.hpp"

namespace inarow {
namespace {

constexpr std::string_view api_prefix = "/api/";

HttpResponse qr_code(std::string_view text) {
  if (text.empty() || text.size() > max_qr_bytes) {
    return http_error(400, "bad_field", fmt::format("`text` must be 1 to {} bytes.", max_qr_bytes));
  }
  return {200, "image/svg+xml", qr_svg(text)};
}

HttpResponse wrong_method(std::string allowed) {
  HttpResponse response = http_error(405, "method_not_allowed", fmt::format("Use {} here.", allowed));
  response.headers["Allow"] = std::move(allowed);
  return response;
}

}  // namespace

bool parse_target(std::string_view target, HttpRequest& request) {
  const auto url = boost::urls::parse_origin_form(target);
  if (!url) return false;
  request.path = url->path();
  for (const auto& parameter : url->params()) request.query[parameter.key] = parameter.value;
  return true;
}

void Routes::handle(const HttpRequest& request, const Respond& respond) {
  const std::string_view path = request.path;
  if (path == "/api/qr") {
    if (request.method == "POST") return respond(qr_code(request.body));
    if (request.method != "GET") return respond(wrong_method("GET, HEAD, POST"));
    return respond(qr_code(Parameters(request).text("text").value_or("")));
  }
  if (request.method != "GET") return respond(wrong_method("GET, HEAD"));
  if (path.starts_with(api_prefix)) return api_.get(path.substr(api_prefix.size()), request, respond);
  if (path == "/healthz") {
    return respond(service_.storage_works() ? HttpResponse{200, "text/plain", "ok\n"} : http_unavailable());
  }
  if (path == "/metrics")
    return respond({200, "text/plain; version=0.0.4", metrics_.text(service_.census())});
  if (path == "/ws") {
    HttpResponse response = http_error(426, "upgrade_required", "Connect here with a WebSocket client.");
    response.headers["Upgrade"] = "websocket";
    return respond(response);
  }
  respond(serve_asset(request, web_root_));
}

}  // namespace inarow
