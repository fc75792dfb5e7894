// Every change to a tournament's entrants, names, rounds and status. The caller has checked that it is legal.
#pragma once

#include "protocol/request.hpp"
#include "server/play/rooms/room_actions.hpp"
#include "server/play/tournaments/tournament_broadcaster.hpp"
#include "server/play/tournaments/tournaments.hpp"

namespace inarow {

class TournamentActions {
 public:
  TournamentActions(const Moment& now, Notices& notices, Random& random, Rooms& rooms,
                    RoomActions& room_actions, Tournaments& tournaments, TournamentBroadcaster& broadcaster)
      : now_(now),
        notices_(notices),
        random_(random),
        rooms_(rooms),
        room_actions_(room_actions),
        tournaments_(tournaments),
        broadcaster_(broadcaster) {}

  LiveTournament& open(const Player& host, const request::CreateTournament& create);
  void issue_code(LiveTournament& tournament, int roster_line);

  void enter(LiveTournament& tournament, const PlayerRef& player, std::optional<int> roster_line);
  // For an entrant who had left.
  void take_back(LiveTournament& tournament, EntrantIndex entrant);
  // A game under way stays with the player who began it.
  void hand_over(LiveTournament& tournament, EntrantIndex entrant, const PlayerRef& player);
  void rename(LiveTournament& tournament, EntrantIndex entrant, const std::string& name);
  // After the start, the entrant loses the game under way, and then on a notice forfeits the rest.
  void withdraw(LiveTournament& tournament, EntrantIndex entrant, bool removed);

  void start(LiveTournament& tournament);
  // Finishes the tournament instead if no round can be paired.
  void begin_round(LiveTournament& tournament);
  void pause(LiveTournament& tournament, PausedBy cause);
  void resume(LiveTournament& tournament);
  // Aborts the games under way.
  void finish(LiveTournament& tournament);

 private:
  void fix_names(LiveTournament& tournament);
  void record(LiveTournament& tournament, TournamentEvent event);

  const Moment& now_;
  Notices& notices_;
  Random& random_;
  Rooms& rooms_;
  RoomActions& room_actions_;
  Tournaments& tournaments_;
  TournamentBroadcaster& broadcaster_;
};

}  // namespace inarow
