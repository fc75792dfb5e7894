// A tournament in memory: its state, and what its log does not hold, such as who is here and who is playing.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/play/commit/log_cache.hpp"
#include "server/play/notices/timers.hpp"
#include "server/play/players/player.hpp"
#include "server/play/tournaments/description.hpp"
#include "server/play/tournaments/tournament_state.hpp"

namespace inarow {

// A game under way, as one of its two entrants has it.
struct EntrantGame {
  GameId id;
  EntrantIndex opponent = 0;
  int game_of_pair = 0;
};

struct LiveEntrant {
  PlayerRef player;
  std::vector<EntrantGame> games;
  int abandoned_in_a_row = 0;
  std::optional<message::LastError> last_error;
  bool has_erred_since_game_began = false;
  // Another tournament has let go of them during the present wait for absent entrants.
  bool was_free = false;

  // In a game from outside this tournament.
  [[nodiscard]] bool is_busy() const { return games.empty() && !player->pressing_games.empty(); }
  [[nodiscard]] bool is_stalled() const;
};

struct LiveTournament : CacheEntry {
  using Number = TournamentNumber;
  using Event = TournamentEvent;

  LiveTournament(TournamentState replayed, Timers& timers)
      : state(std::move(replayed)), alarm(timers, notice::TournamentAlarm{number()}) {}

  [[nodiscard]] TournamentNumber number() const { return state.id().number; }
  // As host or entrant.
  [[nodiscard]] bool involves(PlayerNumber player) const;
  [[nodiscard]] EntrantState state_of(EntrantIndex entrant) const;
  // Offline or stalled.
  [[nodiscard]] bool is_absent(EntrantIndex entrant) const;
  // Those that play is held up or paused for.
  [[nodiscard]] std::vector<EntrantIndex> awaited() const;
  // Oldest first.
  [[nodiscard]] std::vector<GameId> live_games() const;
  // Each entrant's, and no two alike.
  [[nodiscard]] std::vector<std::string> names() const;

  TournamentState state;
  PlayerRef host;
  std::vector<LiveEntrant> entrants;  // as in `state`
  Alarm alarm;
  // While it runs with games left but nobody to play them: when the absent forfeit.
  std::optional<Instant> wait_ends;
  // Unset by a change.
  std::shared_ptr<const TournamentDescription> description;
  Instant described_at;
  // Once it is finished: how long it stays in memory for its readers.
  std::optional<Instant> kept_until;

  bool has_untold_changes = false;
  std::optional<Instant> broadcast_due_at;
  Instant no_broadcast_before;
  Duration broadcast_cost{};  // the latest one's share of the server's time for broadcasts
};

}  // namespace inarow
