// Picks an engine's replies out of everything that it prints.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <inarow/engine/rules.hpp>

namespace inarow::bots {

struct Reply {
  // SWAP is `moves` with no cells, and UNKNOWN is an `error`.
  enum class Kind : std::uint8_t { ok, moves, suggestion, error, other };

  Kind kind = Kind::other;
  std::vector<Cell> cells;
  std::string text;
};

class Replies {
 public:
  void add(std::string_view output);

  // The next whole line that is not blank, a MESSAGE or a DEBUG.
  std::optional<Reply> next();

 private:
  std::string unread_;
  // A CR inside a MESSAGE ends it only for an engine that ends its replies with CR alone.
  std::optional<char> line_end_;
};

}  // namespace inarow::bots
