#include "server/play/players/glicko.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace inarow {
namespace {

constexpr double tau = 0.5;
constexpr double period_ms = 24 * 60 * 60 * 1000;
constexpr double scale = 400 / std::numbers::ln10;

double square(double x) { return x * x; }

// The root of Glickman's equation in x = ln(volatility²), by the Illinois method.
double next_volatility(double volatility, double phi, double variance, double improvement) {
  constexpr double tolerance = 1e-6;
  constexpr int max_steps = 100;
  const double start = std::log(square(volatility));
  const double surprise = square(improvement) - square(phi) - variance;
  const auto f = [&](double x) {
    const double e = std::exp(x);
    return e * (surprise - e) / (2 * square(square(phi) + variance + e)) - (x - start) / square(tau);
  };

  double a = start;
  double b = surprise > 0 ? std::log(surprise) : start - tau;
  while (surprise <= 0 && f(b) < 0) b -= tau;
  double f_a = f(a);
  double f_b = f(b);
  for (int step = 0; step < max_steps && std::abs(b - a) > tolerance; ++step) {
    const double c = a + (a - b) * f_a / (f_b - f_a);
    const double f_c = f(c);
    if (f_c * f_b <= 0) {
      a = b;
      f_a = f_b;
    } else {
      f_a /= 2;
    }
    b = c;
    f_b = f_c;
  }
  return std::exp(a / 2);
}

}  // namespace

// Step 6 of Glickman's paper, for each period without a game.
Rating after_absence(const Rating& rating, std::int64_t absent_ms) {
  const double periods = std::max(0.0, static_cast<double>(absent_ms) / period_ms);
  const double deviation = std::sqrt(square(rating.deviation) + periods * square(scale * rating.volatility));
  return {rating.value, std::min(Rating{}.deviation, deviation), rating.volatility, rating.games};
}

std::int64_t ms_until_provisional(const Rating& rating) {
  constexpr double most_periods = 1e6;
  const double spare_variance = square(Rating::most_established_deviation) - square(rating.deviation);
  const double periods = std::clamp(spare_variance / square(scale * rating.volatility), 0.0, most_periods);
  return std::llround(periods * period_ms);
}

Rating rate(const Rating& before, std::span<const RatedGame> period) {
  // Bots that alternate long streaks can drive Glicko-2 to infinity; these bounds keep it finite.
  constexpr double max_volatility = 0.1;
  constexpr double min_expectation = 1e-6;

  double information = 0;
  double performance = 0;
  for (const RatedGame& game : period) {
    const double weight = 1 / std::sqrt(1 + 3 * square(game.opponent.deviation / scale / std::numbers::pi));
    const double lead = (before.value - game.opponent.value) / scale;
    const double expected =
        std::clamp(1 / (1 + std::exp(-weight * lead)), min_expectation, 1 - min_expectation);
    information += square(weight) * expected * (1 - expected);
    performance += weight * (game.score - expected);
  }

  const double phi = before.deviation / scale;
  const double volatility = std::min(
      max_volatility, next_volatility(before.volatility, phi, 1 / information, performance / information));
  const double next_phi = 1 / std::sqrt(1 / (square(phi) + square(volatility)) + information);
  return {before.value + scale * square(next_phi) * performance,
          std::min(Rating{}.deviation, scale * next_phi), volatility,
          before.games + static_cast<int>(period.size())};
}

}  // namespace inarow
