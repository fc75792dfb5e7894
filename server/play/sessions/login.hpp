// Who a connection is: `hello` with a token or as a new player.
#pragma once

#include "protocol/request.hpp"
#include "server/play/addresses/banned_addresses.hpp"
#include "server/play/players/players.hpp"
#include "server/play/policy.hpp"
#include "server/play/sessions/join_code.hpp"
#include "server/play/sessions/presence.hpp"
#include "server/play/sessions/profiles.hpp"

namespace inarow {

class Login {
 public:
  Login(const Moment& now, const Policy& policy, const BannedAddresses& banned_addresses, JoinCode& join_code,
        Players& players, Presence& presence, Profiles& profiles)
      : now_(now),
        banned_addresses_(banned_addresses),
        join_code_(join_code),
        players_(players),
        presence_(presence),
        profiles_(profiles),
        new_players_(policy.in_force(policy.new_players)) {}

  // `loaded` is what was found for the request's token, if it has one, and `invitation` for its code.
  Refused hello(Requester& requester, const request::Hello& hello, const Loaded& loaded,
                LiveRoom* invitation);

 private:
  Refused log_in(Requester& requester, const std::string& token, const std::optional<std::string>& name,
                 const Loaded& loaded);
  Refused sign_up(Requester& requester, const request::Hello& hello, LiveRoom* invitation);

  const Moment& now_;
  const BannedAddresses& banned_addresses_;
  JoinCode& join_code_;
  Players& players_;
  Presence& presence_;
  Profiles& profiles_;
  AddressBuckets new_players_;
};

}  // namespace inarow
