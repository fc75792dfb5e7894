#include "server/net/qr.hpp"

#include <fmt/core.h>

#include <qrcodegen/qrcodegen.hpp>

namespace inarow {

std::string qr_svg(std::string_view text) {
  using qrcodegen::QrCode;
  constexpr int quiet_zone = 4;
  // Trying all eight masks takes milliseconds on the thread that plays, and any of them scans.
  constexpr int mask = 2;
  const QrCode code =
      QrCode::encodeSegments({qrcodegen::QrSegment::makeBytes({text.begin(), text.end()})},
                             QrCode::Ecc::MEDIUM, QrCode::MIN_VERSION, QrCode::MAX_VERSION, mask);
  std::string path;
  for (int y = 0; y < code.getSize(); ++y) {
    for (int x = 0; x < code.getSize(); ++x) {
      const int start = x;
      while (code.getModule(x, y)) ++x;
      if (x > start)
        path +=
            fmt::format("M{} {}h{}v1H{}z", start + quiet_zone, y + quiet_zone, x - start, start + quiet_zone);
    }
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {0}" shape-rendering="crispEdges">)"
      R"(<rect width="{0}" height="{0}" fill="#fff"/><path d="{1}"/></svg>)",
      code.getSize() + 2 * quiet_zone, path);
}

}  // namespace inarow
