#include "server/play/tournaments/live_tournament.hpp"

#include <algorithm>

#include "server/play/tournaments/round_robin.hpp"
#include "server/play/tournaments/standings.hpp"

namespace inarow {
namespace {

constexpr int abandons_to_stall = 3;

message::Tournament message_for(const LiveTournament& tournament) {
  const TournamentState& state = tournament.state;
  const event::Announced& origin = state.origin();
  message::Tournament message{.id = origin.id,
                              .name = origin.name,
                              .status = state.status(),
                              .paused_by = state.paused_by(),
                              .settings = origin.settings,
                              .host = card_of(*tournament.host),
                              .games_per_pair = origin.games_per_pair,
                              .openings = origin.openings,
                              .games_played = state.games_played(),
                              .games_total = round_robin::total_games(state),
                              .live = tournament.live_games(),
                              .standings = standings_of(state)};
  for (message::Standing& row : message.standings) {
    const PlayerNumber player = row.player.id.number;
    const LiveEntrant& live = tournament.entrants.at(player);
    row.state = tournament.state_of(*std::ranges::find(state.entrants(), player, &Entrant::player));
    row.player = card_of(*live.player);
    row.player.online = live.player->online();
    row.last_error = live.last_error;
    if (row.state == EntrantState::playing && live.is_busy()) row.busy = true;
  }
  return message;
}

// A finished tournament is not told when its players come, go or are renamed.
bool shows_its_players(const message::Tournament& message, const LiveTournament& tournament) {
  const auto is_current = [&](const message::Standing& row) {
    const Player& player = *tournament.entrants.at(row.player.id.number).player;
    return row.player.name == player.name && row.player.online == player.online();
  };
  return message.host.name == tournament.host->name && std::ranges::all_of(message.standings, is_current);
}

}  // namespace

bool LiveTournament::involves(PlayerNumber player) const {
  return player == host->number() || entrants.contains(player);
}

EntrantState LiveTournament::state_of(const Entrant& entrant) const {
  if (entrant.gone) return *entrant.gone;
  const LiveEntrant& live = entrants.at(entrant.player);
  if (!live.player->online()) return EntrantState::offline;
  if (live.game || (live.is_busy() && !state.is_finished())) return EntrantState::playing;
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

std::shared_ptr<const TournamentDescription> LiveTournament::describe() {
  if (!description || (state.is_finished() && !shows_its_players(description->message, *this))) {
    message::Tournament message = message_for(*this);
    std::string json = to_json(message);
    description =
        std::make_shared<TournamentDescription>(TournamentDescription{std::move(message), std::move(json)});
  }
  return description;
}

}  // namespace inarow
