#include "server/net/http/api/qr.hpp"

#include <fmt/core.h>

#include <qrcodegen/qrcodegen.hpp>

#include "server/net/http/api/parameters.hpp"

namespace inarow {
namespace {

constexpr std::size_t max_text_bytes = 1000;

std::string qr_svg(std::string_view text) {
  using qrcodegen::QrCode;
  constexpr int quiet_zone = 4;
  // Trying all eight masks takes milliseconds, and any of them scans.
  constexpr int mask = 2;
  const QrCode code =
      QrCode::encodeSegments({qrcodegen::QrSegment::makeBytes({text.begin(), text.end()})},
                             QrCode::Ecc::MEDIUM, QrCode::MIN_VERSION, QrCode::MAX_VERSION, mask);
  std::string path;
  for (int y = 0; y < code.getSize(); ++y) {
    for (int x = 0; x < code.getSize(); ++x) {
      const int start = x;
      while (code.getModule(x, y)) ++x;
      if (x == start) continue;
      path += fmt::format("M{0} {1}h{2}v1H{0}z", start + quiet_zone, y + quiet_zone, x - start);
    }
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {0}" shape-rendering="crispEdges">)"
      R"(<rect width="{0}" height="{0}" fill="#fff"/><path d="{1}"/></svg>)",
      code.getSize() + 2 * quiet_zone, path);
}

HttpResponse qr_response(std::string_view text) {
  if (text.empty() || text.size() > max_text_bytes) {
    return http_error(400, "bad_field", fmt::format("`text` must be 1 to {} bytes.", max_text_bytes));
  }
  return {200, "image/svg+xml", qr_svg(text)};
}

}  // namespace

void qr_of_query(const HttpRequest& request, const Respond& respond) {
  const std::string text(Parameters(request).text("text").value_or(""));
  respond.from_encoder([text] { return qr_response(text); });
}

void qr_of_body(const HttpRequest& request, const Respond& respond) {
  respond.from_encoder([text = request.body] { return qr_response(text); });
}

}  // namespace inarow
