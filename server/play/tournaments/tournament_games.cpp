#include "server/play/tournaments/tournament_games.hpp"

#include <algorithm>

#include "server/play/tournaments/format.hpp"

namespace inarow {
namespace {

using Pair = std::pair<EntrantIndex, EntrantIndex>;

int games_not_begun(const LiveTournament& tournament, EntrantIndex a, EntrantIndex b) {
  const auto under_way = std::ranges::count(tournament.entrants[a].games, b, &EntrantGame::opponent);
  return games_left(tournament.state, a, b) - static_cast<int>(under_way);
}

// Those who have played least go first, against whomever they have met least, so the table fills evenly.
std::vector<Pair> pair_up(const LiveTournament& tournament, std::vector<EntrantIndex> free) {
  std::ranges::stable_sort(free, {}, [&](EntrantIndex index) {
    return std::pair(tournament.entrants[index].games.size(),
                     tournament.state.scoreboard().score(index).games());
  });
  std::vector<Pair> pairs;
  while (free.size() >= 2) {
    const EntrantIndex first = free.front();
    free.erase(free.begin());
    const auto left_against = [&](EntrantIndex opponent) {
      return games_not_begun(tournament, first, opponent);
    };
    const auto second = std::ranges::max_element(free, {}, left_against);
    if (left_against(*second) == 0) continue;
    pairs.emplace_back(first, *second);
    free.erase(second);
  }
  return pairs;
}

int first_not_begun(const LiveTournament& tournament, EntrantIndex a, EntrantIndex b) {
  const Scoreboard& scoreboard = tournament.state.scoreboard();
  int number = scoreboard.first_unplayed(a, b);
  const auto is_that_game = [&](const EntrantGame& game) {
    return game.opponent == b && game.game_of_pair == number;
  };
  while (std::ranges::any_of(tournament.entrants[a].games, is_that_game)) {
    number = scoreboard.first_unplayed(a, b, number + 1);
  }
  return number;
}

event::Created next_game(const LiveTournament& tournament, EntrantIndex a, EntrantIndex b) {
  const TournamentState& state = tournament.state;
  const event::Announced& origin = state.origin();
  const Meeting meeting = format_of(state).meeting(state, a, b).value();
  const int number = first_not_begun(tournament, a, b);
  event::Created created{.settings = origin.settings,
                         .kind = GameKind::tournament,
                         .tournament = origin.id,
                         .game_of_pair = number,
                         .first_move_ms = origin.first_move_ms};
  for (const Side side : sides) {
    const EntrantIndex index = meeting.side_of(a, number) == side ? a : b;
    created.seats[side] = state.entrants()[index].player;
    created.names.push_back(state.entrants()[index].name.value_or(tournament.entrants[index].player->name));
  }
  if (!origin.openings.empty()) {
    const std::size_t opening_index = (meeting.first_opening + number / 2) % origin.openings.size();
    created.opening = origin.openings[opening_index];
    created.opening_index = static_cast<int>(opening_index);
  }
  return created;
}

// FNV-1a. It is stored, so it must never change.
std::int64_t hash_of(const std::vector<Cell>& moves) {
  constexpr std::uint64_t offset_basis = 14'695'981'039'346'656'037U;
  constexpr std::uint64_t prime = 1'099'511'628'211U;
  std::uint64_t hash = offset_basis;
  for (const Cell cell : moves) {
    for (const int coordinate : {cell.row, cell.col})
      hash = (hash ^ static_cast<std::uint64_t>(coordinate)) * prime;
  }
  return static_cast<std::int64_t>(hash);
}

BySide<EntrantIndex> entrants_in(const RoomState& game, const TournamentState& tournament) {
  const auto entrant_on = [&](Side side) {
    return tournament.index_ever_of(game.seat(side).value()).value();
  };
  return {entrant_on(Side::x), entrant_on(Side::o)};
}

}  // namespace

// Each pass gives an entrant at most one more game.
void TournamentGames::start_games(LiveTournament& tournament) {
  std::size_t under_way = tournament.live_games().size();
  for (std::size_t pass = 0; pass < policy_.tournament_games_per_entrant; ++pass) {
    for (const auto& [first, second] : pair_up(tournament, free_entrants(tournament))) {
      if (under_way++ >= policy_.tournament_games_at_once) return;
      note_under_way(room_actions_.open(next_game(tournament, first, second)).state);
    }
  }
}

std::vector<EntrantIndex> TournamentGames::free_entrants(const LiveTournament& tournament) const {
  std::vector<EntrantIndex> free;
  for (EntrantIndex index = 0; index < tournament.entrants.size(); ++index) {
    const LiveEntrant& entrant = tournament.entrants[index];
    const bool is_here =
        !tournament.state.entrants()[index].gone && entrant.player->online() && !entrant.is_stalled();
    if (is_here && !entrant.is_busy() && entrant.games.size() < policy_.tournament_games_per_entrant) {
      free.push_back(index);
    }
  }
  return free;
}

void TournamentGames::note_under_way(const RoomState& game) {
  LiveTournament* tournament = tournament_of(game);
  if (tournament == nullptr) return;
  const BySide<EntrantIndex> indexes = entrants_in(game, tournament->state);
  const int number = game.origin().game_of_pair.value_or(
      tournament->state.scoreboard().first_unplayed(indexes.x, indexes.o));
  for (const Side side : sides) {
    LiveEntrant& entrant = tournament->entrants[indexes[side]];
    entrant.games.push_back({game.id(), indexes[other(side)], number});
    entrant.has_erred_since_game_began = false;
  }
  tournaments_.mark_changed(*tournament);
}

void TournamentGames::note_ended(const LiveRoom& room) {
  const RoomState& game = room.state;
  LiveTournament* tournament = tournament_of(game);
  if (tournament == nullptr) return;
  const event::Ended& ended = game.ended().value();
  const BySide<EntrantIndex> indexes = entrants_in(game, tournament->state);
  for (const Side side : sides) {
    LiveEntrant& entrant = tournament->entrants[indexes[side]];
    std::erase_if(entrant.games, [&](const EntrantGame& each) { return each.id == game.id(); });
    const bool abandoned = ended.reason == Reason::abandoned && ended.result == victory_of(other(side));
    entrant.abandoned_in_a_row = abandoned ? entrant.abandoned_in_a_row + 1 : 0;
    if (was_played_through(ended.reason, ended.detail) && !entrant.has_erred_since_game_began) {
      entrant.last_error.reset();
    }
  }
  tournaments_.mark_changed(*tournament);
  // An aborted game is played again.
  if (ended.result == Result::aborted) return;
  tournaments_.record(*tournament, event::Played{.game = game.id(),
                                                 .players = {room.players.x->id, room.players.o->id},
                                                 .result = ended.result,
                                                 .reason = ended.reason,
                                                 .detail = ended.detail,
                                                 .round = tournament->state.round_if_any(),
                                                 .game_of_pair = game.origin().game_of_pair,
                                                 .moves_hash = hash_of(game.game().moves()),
                                                 .unix_ms = now_.unix_ms});
}

LiveTournament* TournamentGames::tournament_of(const RoomState& game) {
  const auto& id = game.origin().tournament;
  return id ? tournaments_.find(*id) : nullptr;
}

}  // namespace inarow
