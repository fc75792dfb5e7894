// Who a connection is: `hello` with a token or as a new player, and `rename`.
#pragma once

#include "protocol/request.hpp"
#include "server/play/players/players.hpp"
#include "server/play/policy.hpp"
#include "server/play/sessions/presence.hpp"

namespace inarow {

class Login {
 public:
  Login(const Moment& now, const Policy& policy, CommitQueue& commits, Players& players, Presence& presence,
        Attendance& attendance)
      : now_(now),
        commits_(commits),
        players_(players),
        presence_(presence),
        attendance_(attendance),
        new_players_(policy.in_force(policy.new_players)) {}

  // `loaded` is what was found for the request's token, if it has one.
  Refused hello(Requester& requester, const request::Hello& hello, const Loaded& loaded);
  Refused rename(const PlayerRef& player, const std::string& name);

 private:
  Refused log_in(Requester& requester, const std::string& token, const std::optional<std::string>& name,
                 const Loaded& loaded);
  Refused sign_up(Requester& requester, const request::Hello& hello);

  const Moment& now_;
  CommitQueue& commits_;
  Players& players_;
  Presence& presence_;
  Attendance& attendance_;
  AddressBuckets new_players_;
};

}  // namespace inarow
