// The priority of every thread that searches.
#pragma once

namespace inarow {

// Below the main thread's, so that thinking never delays a person's move.
inline constexpr int search_niceness = 10;

}  // namespace inarow
