// Seeded choices that come out the same with every standard library.
#pragma once

#include <cstdint>
#include <iterator>
#include <random>

namespace inarow::testing {

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : random_(seed) {}

  int below(std::size_t bound) { return static_cast<int>(random_() % bound); }
  bool chance(int percent) { return below(100) < percent; }

  template <class Items>
  auto& any(Items& items) {
    return *std::next(items.begin(), below(items.size()));
  }

 private:
  std::mt19937_64 random_;
};

}  // namespace inarow::testing
