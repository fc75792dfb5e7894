// Which part carries out each request.
#pragma once

#include "server/play/matchmaking/invitations.hpp"
#include "server/play/matchmaking/seeks.hpp"
#include "server/play/rooms/offers.hpp"
#include "server/play/rooms/room_requests.hpp"
#include "server/play/sessions/login.hpp"
#include "server/play/sessions/removals.hpp"
#include "server/play/sessions/resolver.hpp"
#include "server/play/tournaments/tournament_requests.hpp"

namespace inarow {

class Router {
 public:
  Router(Login& login, Profiles& profiles, Removals& removals, Lobby& lobby, Seeks& seeks,
         Invitations& invitations, RoomRequests& rooms, Offers& offers, TournamentRequests& tournaments)
      : login_(login),
        profiles_(profiles),
        removals_(removals),
        lobby_(lobby),
        seeks_(seeks),
        invitations_(invitations),
        rooms_(rooms),
        offers_(offers),
        tournaments_(tournaments) {}

  // The request has been admitted, and `loaded` is what it waited for, if anything.
  Refused route(Requester& requester, const ResolvedRequest& resolved, const Loaded& loaded);

 private:
  Refused route_to_room(const Requester& requester, const ResolvedRequest& resolved,
                        const request::OnGame& on_game);
  Refused route_to_tournament(const Requester& requester, const ResolvedRequest& resolved,
                              const request::OnTournament& on_tournament);

  Login& login_;
  Profiles& profiles_;
  Removals& removals_;
  Lobby& lobby_;
  Seeks& seeks_;
  Invitations& invitations_;
  RoomRequests& rooms_;
  Offers& offers_;
  TournamentRequests& tournaments_;
};

}  // namespace inarow
