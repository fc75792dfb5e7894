#include "server/play/tournaments/live_tournament.hpp"

#include <algorithm>

#include "server/play/tournaments/round_robin.hpp"
#include "server/play/tournaments/standings.hpp"

namespace inarow {
namespace {

constexpr int abandons_to_stall = 3;

}  // namespace

bool LiveTournament::involves(PlayerNumber player) const {
  return player == host->number() || entrants.contains(player);
}

EntrantState LiveTournament::state_of(const Entrant& entrant) const {
  if (entrant.gone) return *entrant.gone;
  const LiveEntrant& live = entrants.at(entrant.player);
  if (!live.player->online()) return EntrantState::offline;
  if (live.game) return EntrantState::playing;
  return live.abandoned_in_a_row >= abandons_to_stall ? EntrantState::stalled : EntrantState::ready;
}

std::vector<GameId> LiveTournament::live_games() const {
  std::vector<GameId> games;
  for (const auto& [player, entrant] : entrants) {
    if (entrant.game) games.push_back(*entrant.game);
  }
  std::ranges::sort(games, {}, &GameId::number);
  games.erase(std::unique(games.begin(), games.end()), games.end());
  return games;
}

message::Tournament LiveTournament::describe() const {
  const event::Announced& origin = state.origin();
  message::Tournament description{.id = origin.id,
                                  .name = origin.name,
                                  .status = state.status(),
                                  .paused_by = state.paused_by(),
                                  .settings = origin.settings,
                                  .host = card_of(*host),
                                  .games_per_pair = origin.games_per_pair,
                                  .openings = origin.openings,
                                  .games_played = state.games_played(),
                                  .games_total = round_robin::total_games(state),
                                  .live = live_games(),
                                  .standings = standings_of(state)};
  for (message::Standing& row : description.standings) {
    const PlayerNumber player = row.player.id.number;
    const LiveEntrant& live = entrants.at(player);
    row.state = state_of(*std::ranges::find(state.entrants(), player, &Entrant::player));
    row.player = card_of(*live.player);
    row.player.online = live.player->online();
    row.last_error = live.last_error;
  }
  return description;
}

}  // namespace inarow
