// The real time, for handing to `play`.
#pragma once

#include <chrono>

#include "server/play/time/time.hpp"

namespace inarow {

inline Moment this_moment() {
  return {std::chrono::steady_clock::now(), whole_ms(std::chrono::system_clock::now().time_since_epoch())};
}

}  // namespace inarow
