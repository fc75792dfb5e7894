// A tournament in memory: its state, and what its log does not hold, such as who is here and who is playing.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "server/play/commit/log_cache.hpp"
#include "server/play/notices/timers.hpp"
#include "server/play/players/player.hpp"
#include "server/play/tournaments/description.hpp"
#include "server/play/tournaments/tournament_state.hpp"

namespace inarow {

struct LiveEntrant {
  PlayerRef player;
  std::optional<GameId> game;  // being played
  int abandoned_in_a_row = 0;
  std::optional<message::LastError> last_error;
  // Another tournament has let go of them during the present wait for absent entrants.
  bool was_free = false;

  // In a game from outside this tournament.
  [[nodiscard]] bool is_busy() const { return !game && !player->pressing_games.empty(); }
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
  std::shared_ptr<const TournamentDescription> describe();

  TournamentState state;
  PlayerRef host;
  std::map<PlayerNumber, LiveEntrant> entrants;
  Alarm alarm;
  // Since when it has been running with games left, but nobody to play them.
  std::optional<Instant> stuck_since;
  // Unset by a change.
  std::shared_ptr<const TournamentDescription> description;
  // Once it is finished: how long it stays in memory for its readers.
  std::optional<Instant> kept_until;

  bool has_untold_changes = false;
  std::optional<Instant> broadcast_due_at;
  Instant no_broadcast_before;
  Duration broadcast_cost{};  // the latest one's share of the server's time for broadcasts
};

}  // namespace inarow
