// What has been proven about a position.
#pragma once

#include <cstdint>
#include <optional>

#include <inarow/engine/rules.hpp>

namespace inarow::search {

// A result under best play, for the side to move.
enum class Value : std::int8_t { loss = -1, draw, win };

constexpr Value opposite(Value value) { return static_cast<Value>(-static_cast<int>(value)); }

constexpr Outcome outcome_of(Value value, Side turn) {
  return value == Value::draw ? Outcome::draw : win_for(value == Value::win ? turn : other(turn));
}

struct Verdict {
  std::optional<Value> value;
  std::optional<int> col;  // a drop that keeps a win or a draw
};

}  // namespace inarow::search
