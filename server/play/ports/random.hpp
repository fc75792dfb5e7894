// Randomness as an argument, and the things that `play` draws from it.
#pragma once

#include <cstdint>

#include "protocol/ids.hpp"
#include "protocol/terms.hpp"

namespace inarow {

class Random {
 public:
  virtual ~Random() = default;

  // Tokens and ids are made of these.
  virtual std::uint64_t next() = 0;
};

inline Side random_side(Random& random) { return random.next() % 2 == 0 ? Side::x : Side::o; }

inline std::int64_t draw_secret(Random& random) {
  constexpr std::uint64_t secrets = std::uint64_t{1} << id_secret_bits;
  return static_cast<std::int64_t>(random.next() % secrets);
}

// The id that follows `last`, which it advances.
template <class Number>
Id<Number> draw_next_id(Number& last, Random& random) {
  last = Number{value_of(last) + 1};
  return {last, draw_secret(random)};
}

}  // namespace inarow
