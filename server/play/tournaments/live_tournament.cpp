#include "server/play/tournaments/live_tournament.hpp"

#include <algorithm>

#include "server/play/tournaments/entry_names.hpp"
#include "server/play/tournaments/format.hpp"

namespace inarow {
namespace {

constexpr int abandons_to_stall = 3;

bool has_games_left(const TournamentState& state, EntrantIndex entrant) {
  for (EntrantIndex opponent = 0; opponent < state.entrants().size(); ++opponent) {
    if (games_left(state, entrant, opponent) > 0) return true;
  }
  return false;
}

}  // namespace

bool LiveEntrant::is_stalled() const { return abandoned_in_a_row >= abandons_to_stall; }

bool LiveTournament::involves(PlayerNumber player) const {
  return player == host->number() || state.index_of(player);
}

EntrantState LiveTournament::state_of(EntrantIndex entrant) const {
  if (const auto gone = state.entrants()[entrant].gone) return *gone;
  const LiveEntrant& live = entrants[entrant];
  if (!live.player->online()) return EntrantState::offline;
  if (!live.games.empty() || (live.is_busy() && !state.is_finished())) return EntrantState::playing;
  return live.is_stalled() ? EntrantState::stalled : EntrantState::ready;
}

bool LiveTournament::is_absent(EntrantIndex entrant) const {
  const EntrantState present = state_of(entrant);
  return present == EntrantState::offline || present == EntrantState::stalled;
}

std::vector<EntrantIndex> LiveTournament::awaited() const {
  std::vector<EntrantIndex> absent;
  const bool is_paused_for_them = state.paused_by() == PausedBy::offline;
  if (!wait_ends && !is_paused_for_them) return absent;
  for (EntrantIndex index = 0; index < entrants.size(); ++index) {
    const bool is_missed = is_paused_for_them
                               ? state_of(index) == EntrantState::offline
                               : !state.entrants()[index].gone && state_of(index) != EntrantState::ready;
    if (is_missed && has_games_left(state, index)) absent.push_back(index);
  }
  return absent;
}

std::vector<GameId> LiveTournament::live_games() const {
  std::vector<GameId> games;
  for (EntrantIndex index = 0; index < entrants.size(); ++index) {
    for (const EntrantGame& game : entrants[index].games) {
      if (index < game.opponent) games.push_back(game.id);
    }
  }
  std::ranges::sort(games, {}, &GameId::number);
  return games;
}

// The names that are fixed go first, so that no player can displace one by renaming themselves.
std::vector<std::string> LiveTournament::names() const {
  EntryNames unique;
  std::vector<std::string> all(entrants.size());
  for (EntrantIndex index = 0; index < all.size(); ++index) {
    if (const auto& fixed = state.entrants()[index].name) all[index] = unique.take(*fixed);
  }
  for (EntrantIndex index = 0; index < all.size(); ++index) {
    if (all[index].empty()) all[index] = unique.take(entrants[index].player->name);
  }
  return all;
}

}  // namespace inarow
