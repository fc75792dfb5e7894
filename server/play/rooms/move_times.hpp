// How long each of a game's moves took, by the dates in its log.
#pragma once

#include <algorithm>
#include <utility>

#include "server/play/events/game_events.hpp"

namespace inarow {

// An opening's moves took no time, and a choice's time is no move's.
inline std::vector<std::int64_t> move_times_ms(const GameLog& log) {
  const auto& created = std::get<event::Created>(log.at(0));
  std::vector<std::int64_t> times(created.opening.size());
  std::int64_t turn_began = created.unix_ms;
  for (const GameEvent& event : log) {
    if (const auto* joined = std::get_if<event::Joined>(&event)) turn_began = joined->unix_ms;
    if (const auto* chose = std::get_if<event::Chose>(&event)) turn_began = chose->unix_ms;
    if (const auto* took_back = std::get_if<event::TookBack>(&event)) {
      times.resize(took_back->ply);
      turn_began = took_back->unix_ms;
    }
    if (const auto* moved = std::get_if<event::Moved>(&event)) {
      // The system's date may have been set back.
      times.push_back(std::max<std::int64_t>(0, moved->unix_ms - std::exchange(turn_began, moved->unix_ms)));
    }
  }
  return times;
}

}  // namespace inarow
