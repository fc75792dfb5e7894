// The Date header, of HTTP responses and of WebSocket handshakes.
#pragma once

#include <fmt/chrono.h>

#include <ctime>
#include <string>

namespace inarow {

inline std::string http_date() {
  return fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(std::time(nullptr)));
}

}  // namespace inarow
