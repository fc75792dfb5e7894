#include "server/play/matchmaking/standing_offers.hpp"

namespace inarow {
namespace {

constexpr Duration rematch_offer_is_news_for = std::chrono::hours(1);

bool challenges(const LiveRoom& room, const Player& player) { return room.invited.get() == &player; }

}  // namespace

std::vector<message::RematchOffer> StandingOffers::rematch_offers_of(const Player& player) const {
  std::vector<message::RematchOffer> offers;
  for (const GameNumber game : player.offers) {
    const LiveRoom& room = rooms_.at(game);
    const StandingOffer offer = room.state.standing_offer().value();
    if (offer.what != Proposal::rematch) continue;
    const Player& maker = *room.players[offer.side];
    const Millis since_the_game(now_.unix_ms - room.state.ended().value().unix_ms);
    if (maker.online() || since_the_game < rematch_offer_is_news_for) {
      offers.push_back({room.state.id(), card_of(maker), card_of(*room.players[other(offer.side)])});
    }
  }
  return offers;
}

void StandingOffers::tell_challenges(const Requester& requester) {
  for (const GameNumber game : requester.player->offers) {
    const LiveRoom& room = rooms_.at(game);
    if (challenges(room, *requester.player)) broadcaster_.tell_challenge(room, {&requester.connection, 1});
  }
}

void StandingOffers::game_started(const Player& player) {
  lapse_those_by(player);
  if (player.online()) return;
  commits_.batch().wanted.players.push_back(player.id);
  commits_.after_commit(notice::StandingOffersLoaded{player.number()});
}

// These go through a copy, since an offer that ends leaves the list.

void StandingOffers::lapse_those_by(const Player& player) {
  for (const GameNumber game : std::vector(player.offers)) {
    LiveRoom& room = rooms_.at(game);
    if (room.state.standing_offer().value().by == player.number()) actions_.lapse(room);
  }
}

void StandingOffers::decline_challenges_to(const Player& player) {
  for (const GameNumber game : std::vector(player.offers)) {
    LiveRoom& room = rooms_.at(game);
    if (challenges(room, player)) actions_.end(room, Result::aborted, Reason::cancelled, Detail::declined);
  }
}

void StandingOffers::end_all_of(const Player& player) {
  lapse_those_by(player);
  decline_challenges_to(player);
  for (const GameNumber game : std::vector(player.offers)) {
    LiveRoom& room = rooms_.at(game);
    actions_.decline(room, Proposal::rematch, room.side_of(player).value());
  }
}

}  // namespace inarow
