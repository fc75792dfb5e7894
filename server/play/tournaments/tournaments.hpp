// The tournaments in memory: every unfinished one, and those finished ones that were lately read.
#pragma once

#include "server/play/commit/log_cache.hpp"
#include "server/play/players/players.hpp"
#include "server/play/tournaments/live_tournament.hpp"

namespace inarow {

class Tournaments : public LogCache<LiveTournament> {
 public:
  Tournaments(CommitQueue& commits, Random& random, TournamentNumber last, Timers& timers, Players& players)
      : LogCache(commits, random, last), timers_(timers), players_(players) {}

  // For both, the players must be in memory. A tournament that is already here stays as it is.
  void install(const TournamentLog& log);
  LiveTournament& create(const event::Announced& announced);

  void evict_if_idle(LiveTournament& tournament, Instant now);

  // Something that its description shows has changed.
  // Lets a finished one go without the usual wait.
  void evict_soon(LiveTournament& tournament, Instant now);
  void mark_changed(LiveTournament& tournament);

  static void add_entrant(LiveTournament& tournament, const PlayerRef& player);
  static void replace_entrant(LiveTournament& tournament, EntrantIndex index, const PlayerRef& player);
  static void drop_entrant(LiveTournament& tournament, EntrantIndex index);
  // The tournament no longer counts among its players' unfinished ones.
  static void free_players(const LiveTournament& tournament);

 private:
  LiveTournament& add_with_players(TournamentState&& state);

  Timers& timers_;
  Players& players_;
  std::deque<LiveTournament*> kept_;  // finished ones, oldest first
};

}  // namespace inarow
