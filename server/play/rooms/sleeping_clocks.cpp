#include "server/play/rooms/sleeping_clocks.hpp"

#include <algorithm>

namespace inarow {
namespace {

// A shorter clock soon frees its room anyway.
constexpr std::chrono::minutes shortest_sleep(10);
constexpr std::size_t max_sleepers_a_room = 10;

constexpr int max_loads_a_batch = 4;
constexpr Millis between_batches(20);
constexpr std::chrono::seconds after_failure(10);
constexpr int max_loads_a_game = 10;

}  // namespace

bool SleepingClocks::take_over(const LiveRoom& room) {
  const auto side = room.state.charged_side();
  if (!side) return true;
  const auto turn_starts = room.clock.frozen_until() ? room.clock.frozen_until() : room.clock.turn_started();
  if (!turn_starts) return false;
  const Instant runs_out_at = *turn_starts + Millis(room.state.remaining_ms()[*side]);
  if (runs_out_at < now_.instant + shortest_sleep) return false;

  // A clock that is not kept stands still until someone returns. The computer's is waiting for just that.
  const bool has_space = sleepers_.size() / max_sleepers_a_room < policy_.max_rooms;
  if (has_space && !room.players[*side]->level()) {
    sleepers_[room.number()] = {*turn_starts, schedule_.emplace(runs_out_at, room.state.id()),
                                room.state.game().ply(), room.state.phase()};
    alarm_.ring_by(runs_out_at);
  }
  return true;
}

std::optional<Instant> SleepingClocks::hand_back(GameNumber game) {
  const auto sleeper = sleepers_.extract(game);
  if (sleeper.empty()) return std::nullopt;
  schedule_.erase(sleeper.mapped().next_load);
  return sleeper.mapped().turn_starts;
}

void SleepingClocks::load_due() {
  if (!commits_.is_committed(asked_in_)) return;
  Wanted& wanted = commits_.batch().wanted;
  wanted.timed_games_after = unknown_after_;
  for (int loads = 0; loads < max_loads_a_batch; ++loads) {
    if (schedule_.empty() || schedule_.begin()->first > now_.instant) break;
    load_or_give_up(schedule_.begin()->second);
  }
  if (!wanted.empty()) {
    asked_in_ = commits_.batch_number();
  } else if (!schedule_.empty()) {
    alarm_.ring_by(schedule_.begin()->first);
  }
}

// A load that succeeds takes the game off the schedule.
void SleepingClocks::load_or_give_up(GameId game) {
  Sleeper& sleeper = sleepers_.at(game.number);
  if (++sleeper.loads_asked > max_loads_a_game) {
    hand_back(game.number);
    return;
  }
  rooms_.load(game);
  schedule_.erase(sleeper.next_load);
  sleeper.next_load = schedule_.emplace(now_.instant + after_failure, game);
}

void SleepingClocks::committed(BatchNumber batch, const Loaded& loaded) {
  if (batch != asked_in_) return;
  if (loaded.failed.timed_games_after) return alarm_.ring_by(now_.instant + after_failure);
  unknown_after_ = loaded.more_timed_games_after;
  if (unknown_after_ || !schedule_.empty()) alarm_.ring_by(now_.instant + between_batches);
}

std::optional<message::Clock> SleepingClocks::clock_of(const StoredPosition& position) const {
  std::optional<message::Clock> clock = position.clock;
  const auto found = sleepers_.find(position.game.number);
  if (found == sleepers_.end() || !clock || !position.turn) return clock;
  const Sleeper& sleeper = found->second;
  if (sleeper.ply != std::ssize(position.moves) || sleeper.phase != position.phase ||
      sleeper.turn_starts > now_.instant)
    return clock;
  std::int64_t& remaining_ms = clock->remaining_ms[*position.turn];
  remaining_ms = std::max<std::int64_t>(0, remaining_ms - whole_ms(now_.instant - sleeper.turn_starts));
  clock->running = true;
  return clock;
}

}  // namespace inarow
