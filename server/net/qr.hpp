// QR codes, for links that go from one screen to a phone.
#pragma once

#include <string>
#include <string_view>

namespace inarow {

inline constexpr std::size_t max_qr_bytes = 1000;

std::string qr_svg(std::string_view text);

}  // namespace inarow
