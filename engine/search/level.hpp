// How well a built-in opponent plays.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace inarow {

enum class Level : std::uint8_t { easy, medium, club, expert, hard };

inline constexpr std::array levels{Level::easy, Level::medium, Level::club, Level::expert, Level::hard};

constexpr std::string_view name_of(Level level) {
  constexpr std::array<std::string_view, levels.size()> names{"easy", "medium", "club", "expert", "hard"};
  return names.at(static_cast<std::size_t>(level));
}

constexpr std::optional<Level> level_named(std::string_view name) {
  for (const Level level : levels) {
    if (name == name_of(level)) return level;
  }
  return std::nullopt;
}

}  // namespace inarow
