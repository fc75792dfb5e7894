// Gives results to the games that entrants who have gone, or who did not come, will not play.
#pragma once

#include <vector>

#include "server/play/ports/monitor.hpp"
#include "server/play/rooms/rooms.hpp"
#include "server/play/tournaments/tournaments.hpp"

namespace inarow {

class Forfeiter {
 public:
  Forfeiter(const Moment& now, Monitor& monitor, Rooms& rooms, Tournaments& tournaments)
      : now_(now), monitor_(monitor), rooms_(rooms), tournaments_(tournaments) {}

  // An absent opponent is given those wins only once back, since they may yet forfeit too.
  void forfeit_withdrawn(LiveTournament& tournament);
  // These forfeit all their games that are due. No game may be under way.
  void forfeit(LiveTournament& tournament, const std::vector<EntrantIndex>& absent);

 private:
  // What an entrant gets from an opponent's forfeit.
  enum class Share : std::uint8_t { win, nothing, not_yet };

  void forfeit_one(LiveTournament& tournament, EntrantIndex loser, const std::vector<Share>& shares);

  const Moment& now_;
  Monitor& monitor_;
  Rooms& rooms_;
  Tournaments& tournaments_;
};

}  // namespace inarow
