// Rules on each request about a game, in the order that the protocol lists its errors.
#pragma once

#include "protocol/request.hpp"
#include "server/play/games.hpp"
#include "server/play/lobby.hpp"

namespace inarow {

// Made for one request. The game's rematch, if it has one, must be in memory for a rematch offer.
struct Referee {
  Context& context;
  Games& games;
  Lobby& lobby;
  Session& session;
  Table& table;

  Refused operator()(const request::CancelGame& cancel) const;
  Refused operator()(const request::Join& join) const;
  Refused operator()(const request::Watch& watch) const;
  Refused operator()(const request::Unwatch& unwatch) const;
  Refused operator()(const request::Resign& resign) const;
  Refused operator()(const request::Move& move) const;
  Refused operator()(const request::Offer& offer) const;
  Refused operator()(const request::Decline& decline) const;

 private:
  [[nodiscard]] std::optional<Side> own_side() const { return table.room.side_of(session.player->id.number); }
  [[nodiscard]] Refused check_proposal(Proposal what) const;
  [[nodiscard]] Refused offer_rematch(Side side) const;
  void make_offer(Proposal what, Side side) const;
};

}  // namespace inarow
