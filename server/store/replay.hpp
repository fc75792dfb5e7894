// Replays a log that was read from a database, where an event that breaks the rules is damage.
#pragma once

#include <new>

#include "server/store/records/damaged.hpp"

namespace inarow {

// `State` is a room's or a tournament's.
template <class State, class Log>
State replay_stored(const Log& log) {
  try {
    return State::replay(log);
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    throw stored::Damaged(error.what());
  }
}

}  // namespace inarow
