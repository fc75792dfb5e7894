// A tournament in memory: its state, and what its log does not hold, such as who is here and who is playing.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "protocol/tournament_messages.hpp"
#include "server/play/commit/log_cache.hpp"
#include "server/play/notices/timers.hpp"
#include "server/play/players/player.hpp"
#include "server/play/tournaments/tournament_state.hpp"

namespace inarow {

struct LiveEntrant {
  PlayerRef player;
  std::optional<GameId> game;  // being played
  int abandoned_in_a_row = 0;
  std::optional<message::LastError> last_error;
};

struct LiveTournament : CacheEntry {
  using Number = TournamentNumber;
  using Event = TournamentEvent;

  LiveTournament(TournamentState replayed, Timers& timers)
      : state(std::move(replayed)), alarm(timers, notice::TournamentAlarm{number()}) {}

  [[nodiscard]] TournamentNumber number() const { return state.id().number; }
  // As host or entrant.
  [[nodiscard]] bool involves(PlayerNumber player) const;
  [[nodiscard]] EntrantState state_of(const Entrant& entrant) const;
  // Oldest first.
  [[nodiscard]] std::vector<GameId> live_games() const;
  [[nodiscard]] message::Tournament describe() const;

  TournamentState state;
  PlayerRef host;
  std::map<PlayerNumber, LiveEntrant> entrants;
  Alarm alarm;
  // Since when it has been running with games left, but nobody to play them.
  std::optional<Instant> stuck_since;
  bool has_untold_changes = false;
  Instant next_broadcast_at;
};

}  // namespace inarow
