#include "bots/time_control.hpp"

#include <boost/algorithm/string/trim.hpp>
#include <charconv>
#include <chrono>
#include <cmath>
#include <string>

#include "protocol/time_limits.hpp"

namespace inarow::bots {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

constexpr milliseconds shortest(min_time_ms);
constexpr milliseconds longest(max_time_ms);

// `text` is a number of `unit`s.
std::optional<std::int64_t> milliseconds_in(std::string_view text, milliseconds unit, milliseconds least) {
  const std::string digits = boost::trim_copy(std::string(text));
  const char* end = digits.data() + digits.size();
  double count = 0;
  const auto [stop, error] = std::from_chars(digits.data(), end, count, std::chars_format::fixed);
  const std::chrono::duration<double, std::milli> time = count * unit;
  if (error != std::errc() || stop != end || std::isnan(count) || time < least || time > longest) {
    return std::nullopt;
  }
  return std::llround(time.count());
}

}  // namespace

std::optional<TimeControl> parse_time_control(std::string_view text) {
  const std::string typed = boost::trim_copy(std::string(text));
  if (const auto plus = typed.find('+'); plus != std::string::npos) {
    const auto initial_ms = milliseconds_in(typed.substr(0, plus), 1min, shortest);
    const auto increment_ms = milliseconds_in(typed.substr(plus + 1), 1s, 0ms);
    if (initial_ms && increment_ms)
      return TimeControl{.initial_ms = *initial_ms, .increment_ms = *increment_ms};
  } else if (typed.ends_with('s')) {
    const auto move_ms = milliseconds_in(typed.substr(0, typed.size() - 1), 1s, shortest);
    if (move_ms) return TimeControl{.initial_ms = *move_ms, .per_move = true};
  }
  return std::nullopt;
}

}  // namespace inarow::bots
