#include "server/play/sessions/router.hpp"

namespace inarow {
namespace {

// A visitor made of one lambda a request, so that a request without one does not compile.
template <class... Route>
struct Routes : Route... {
  using Route::operator()...;
};
template <class... Route>
Routes(Route...) -> Routes<Route...>;

}  // namespace

Refused Router::route(Requester& requester, const ResolvedRequest& resolved, const Loaded& loaded) {
  const Routes routes{
      [&](const request::Hello& hello) { return login_.hello(requester, hello, loaded, resolved.room); },
      [&](const request::Rename& rename) { return profiles_.rename(requester.player, rename.name); },
      [&](const request::Preferences& wanted) { return profiles_.set_preferences(requester.player, wanted); },
      [&](const request::Erase&) {
        removals_.erase(requester.player->number());
        return Refused();
      },
      [&](const request::WatchLobby&) { return lobby_.watch(requester); },
      [&](const request::UnwatchLobby&) { return lobby_.unwatch(requester); },
      [&](const request::Accept& accept) { return seeks_.accept(requester, accept); },
      [&](const request::Seek& seek) { return seeks_.seek(requester, seek); },
      [&](const request::CancelSeek&) { return seeks_.cancel(requester); },
      [&](const request::Create& create) { return invitations_.create(requester, create); },
      [&](const request::OnGame& on_game) { return route_to_room(requester, resolved, on_game); },
      [&](const request::CreateTournament& create) { return tournaments_.create(requester, create); },
      [&](const request::ListTournaments&) {
        return tournaments_.list(requester, loaded.tournament_lists.at(resolved.tournament_list.value()));
      },
      [&](const request::OnTournament& action) { return route_to_tournament(requester, resolved, action); },
      // The intake answers these two itself.
      [](const request::Ping&) { return Refused(); },
      [](const Refusal& malformed) { return Refused(malformed); },
  };
  return std::visit(routes, resolved.request.body);
}

Refused Router::route_to_room(const Requester& requester, const ResolvedRequest& resolved,
                              const request::OnGame& on_game) {
  if (resolved.room == nullptr)
    return Refusal{ErrorCode::unknown_game, "There is no such game. Check its id."};
  LiveRoom& room = *resolved.room;
  const Routes routes{
      [&](const request::Move&) { return rooms_.move(requester, room, resolved.move.value()); },
      [&](const request::Choose&) { return rooms_.move(requester, room, resolved.move.value()); },
      [&](const request::Resign& resign) { return rooms_.resign(requester, room, resign.cause); },
      [&](const request::Watch&) { return rooms_.watch(requester, room); },
      [&](const request::Unwatch&) { return rooms_.unwatch(requester, room); },
      [&](const request::Offer& offer) { return offers_.offer(requester, room, offer.what); },
      [&](const request::Decline& decline) {
        return decline.what == Proposal::challenge ? invitations_.decline_challenge(requester, room)
                                                   : offers_.decline(requester, room, decline.what);
      },
      [&](const request::Withdraw& withdraw) {
        return withdraw.what == Proposal::challenge ? invitations_.withdraw_challenge(requester, room)
                                                    : offers_.withdraw(requester, room, withdraw.what);
      },
      [&](const request::Join&) { return invitations_.join(requester, room); },
      [&](const request::CancelGame&) { return invitations_.cancel(requester, room); },
  };
  return std::visit(routes, on_game);
}

Refused Router::route_to_tournament(const Requester& requester, const ResolvedRequest& resolved,
                                    const request::OnTournament& on_tournament) {
  if (resolved.tournament == nullptr) {
    return Refusal{ErrorCode::unknown_tournament, "There is no such tournament. Check its id."};
  }
  return tournaments_.act(requester, *resolved.tournament, on_tournament);
}

}  // namespace inarow
