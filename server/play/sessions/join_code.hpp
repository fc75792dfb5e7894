// Who may become a player on a closed server: whoever has its code, or a member's unused invitation.
#pragma once

#include "protocol/names.hpp"
#include "server/play/players/wrong_codes.hpp"
#include "server/play/rooms/room_actions.hpp"

namespace inarow {

class JoinCode {
 public:
  JoinCode(const Moment& now, const Policy& policy, RoomActions& room_actions)
      : code_(folded(policy.join_code)), room_actions_(room_actions), wrong_codes_(now, policy) {}

  // In both, `invitation` is the game whose id was given as the code, if there is one.
  Refused check(const Requester& requester, const std::optional<std::string>& code,
                const LiveRoom* invitation);
  void use_up(LiveRoom* invitation, const Player& newcomer);

 private:
  std::string code_;
  RoomActions& room_actions_;
  WrongCodes wrong_codes_;
};

}  // namespace inarow
