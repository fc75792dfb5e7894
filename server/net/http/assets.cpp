#include "server/net/http/assets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "server/net/http/content_policy.hpp"

namespace inarow {
namespace {

std::optional<std::string> content_type_of(const std::filesystem::path& path) {
  static const std::map<std::string, std::string> types{
      {".html", "text/html; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".mjs", "text/javascript; charset=utf-8"},
      {".py", "text/x-python; charset=utf-8"},
      {".json", "application/json"},
      {".svg", "image/svg+xml"},
      {".png", "image/png"},
  };
  const auto found = types.find(path.extension());
  return found == types.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::string> read_under(const std::string& root, const std::string& path) {
  const bool stays_inside = path.find("/.") == std::string::npos && path.find('\0') == std::string::npos;
  std::error_code ignored;
  if (root.empty() || !stays_inside || !std::filesystem::is_regular_file(root + path, ignored)) return {};
  std::ostringstream bytes;
  bytes << std::ifstream(root + path, std::ios::binary).rdbuf();
  return bytes.str();
}

HttpResponse asset_response(const HttpRequest& request, const std::string& web_root) {
  const std::string path = request.path == "/" ? "/index.html" : request.path;
  const auto type = content_type_of(path);
  if (!type) return http_not_found();

  // File names carry no version, so browsers must ask each time; the ETag makes that cheap.
  HttpResponse response{.content_type = *type, .headers = {{"Cache-Control", "no-cache"}}};
  if (path.ends_with(".html"))
    response.headers["Content-Security-Policy"] = page_content_policy(request.host);
  std::string& etag = response.headers["ETag"];
  if (auto bytes = read_under(web_root, path)) {
    response.body = std::move(*bytes);
    etag = fmt::format(R"("{:x}")", std::hash<std::string>()(response.body));
  } else {
    const auto assets = embedded_assets();
    const auto asset = std::ranges::find(assets, path, &Asset::path);
    if (asset == assets.end()) return http_not_found();
    response.body = request.accepts_gzip ? asset->gzipped : asset->bytes;
    etag = fmt::format(R"("{}{}")", asset->hash, request.accepts_gzip ? "-gzip" : "");
    response.headers["Vary"] = "Accept-Encoding";
    if (request.accepts_gzip) response.headers["Content-Encoding"] = "gzip";
  }
  if (request.if_none_match == "*" || request.if_none_match.find(etag) != std::string::npos) {
    response.status = 304;
    response.body.clear();
  }
  return response;
}

}  // namespace

void Assets::get(const HttpRequest& request, const Respond& respond) const {
  respond(asset_response(request, web_root_));
}

}  // namespace inarow
