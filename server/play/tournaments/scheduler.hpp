// Decides what a tournament does by itself: when it starts rounds and games, waits, pauses, resumes and
// finishes.
#pragma once

#include "server/play/tournaments/forfeiter.hpp"
#include "server/play/tournaments/tournament_actions.hpp"
#include "server/play/tournaments/tournament_games.hpp"

namespace inarow {

class Scheduler {
 public:
  // `grace` is how long absent or busy entrants are waited for, once nothing else is left to play.
  Scheduler(const Moment& now, Duration grace, Tournaments& tournaments, TournamentActions& actions,
            TournamentGames& games, Forfeiter& forfeiter)
      : now_(now),
        grace_(grace),
        tournaments_(tournaments),
        actions_(actions),
        games_(games),
        forfeiter_(forfeiter) {}

  // Does what is due in this tournament, and sets its alarm for what comes next.
  void update(LiveTournament& tournament);

  // After downtime, the wait for absent entrants begins again.
  void restart_waits();

 private:
  void wait_for_absent(LiveTournament& tournament);
  void stop_waiting(LiveTournament& tournament);

  const Moment& now_;
  Duration grace_;
  Tournaments& tournaments_;
  TournamentActions& actions_;
  TournamentGames& games_;
  Forfeiter& forfeiter_;
};

}  // namespace inarow
