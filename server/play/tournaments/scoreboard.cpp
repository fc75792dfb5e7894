#include "server/play/tournaments/scoreboard.hpp"

#include <algorithm>

namespace inarow {
namespace {

std::optional<Side> winner_of(Result result) {
  for (const Side side : sides) {
    if (result == victory_of(side)) return side;
  }
  return std::nullopt;
}

// The loser's. A fault has the word of the reason or detail that stands for it.
std::optional<Fault> fault_in(Reason reason, std::optional<Detail> detail) {
  return named<Fault>(detail ? name_of(*detail) : name_of(reason));
}

}  // namespace

std::size_t pair_number(EntrantIndex a, EntrantIndex b) {
  const auto [earlier, later] = std::minmax(a, b);
  return later * (later - 1) / 2 + earlier;
}

bool was_played_through(Reason reason, std::optional<Detail> detail) {
  return !detail && reason != Reason::time && reason != Reason::abandoned;
}

void Scoreboard::resize(std::size_t entrants) {
  scores_.resize(entrants);
  meetings_.resize(pair_number(0, entrants));
  ratings_.reset();
}

void Scoreboard::add(BySide<EntrantIndex> entrants, const event::Played& played) {
  const std::size_t pair = pair_number(entrants.x, entrants.o);
  const PairGame game{pair, played.game_of_pair.value_or(meetings_.at(pair).all_played_before)};
  mark_played(game);
  count(entrants, played.result, 1);
  count_fault(entrants, played);

  if (played.reason == Reason::abandoned) {
    count_forfeits(entrants, played.result, 1);
  } else if (played.moves_hash &&
             !games_seen_.emplace(entrants.x, entrants.o, played.result, *played.moves_hash).second) {
    ++repeated_;
  } else {
    ++distinct_;
    add_to_tally(game, half_points(played.result, entrants.x < entrants.o ? Side::x : Side::o));
  }
}

// The standings don't depend on who had which side.
void Scoreboard::add(EntrantIndex loser, EntrantIndex opponent, const event::Forfeited::Run& run) {
  const Result result = run.opponent_wins ? Result::o : Result::aborted;
  count({loser, opponent}, result, run.games);
  count_forfeits({loser, opponent}, result, run.games);
}

void Scoreboard::count(BySide<EntrantIndex> entrants, Result result, int games) {
  Meetings& meetings = meetings_.at(pair_number(entrants.x, entrants.o));
  meetings.played += games;
  for (const Side side : sides) {
    meetings.half_points[entrants[side] < entrants[other(side)] ? 0 : 1] += games * half_points(result, side);
    Score& score = scores_[entrants[side]];
    if (result == victory_of(side)) score.wins += games;
    if (result == Result::draw) score.draws += games;
    if (result == victory_of(other(side))) score.losses += games;
  }
}

void Scoreboard::count_forfeits(BySide<EntrantIndex> entrants, Result result, int games) {
  forfeited_ += games;
  if (const auto winner = winner_of(result)) {
    scores_[entrants[*winner]].forfeit_wins += games;
    scores_[entrants[other(*winner)]].forfeit_losses += games;
  }
}

void Scoreboard::count_fault(BySide<EntrantIndex> entrants, const event::Played& played) {
  if (was_played_through(played.reason, played.detail)) {
    for (const Side side : sides) scores_[entrants[side]].last_fault.reset();
    return;
  }
  const auto winner = winner_of(played.result);
  const auto fault = fault_in(played.reason, played.detail);
  if (!winner || !fault) return;
  Score& loser = scores_[entrants[other(*winner)]];
  loser.last_fault = fault;
  if (played.reason == Reason::abandoned) return;

  ++scores_[entrants[*winner]].fault_wins;
  if (fault == Fault::time) ++loser.lost_by.time;
  if (fault == Fault::crash) ++loser.lost_by.crash;
  if (fault == Fault::hang) ++loser.lost_by.hang;
  if (fault == Fault::illegal_move) ++loser.lost_by.illegal_move;
}

void Scoreboard::mark_played(PairGame game) {
  int& all_played_before = meetings_[game.first].all_played_before;
  if (game.second == all_played_before) {
    ++all_played_before;
  } else {
    played_early_.insert(game);
  }
  while (played_early_.erase({game.first, all_played_before}) > 0) ++all_played_before;
}

void Scoreboard::add_to_tally(PairGame game, int half_points) {
  Tally& tally = meetings_[game.first].tally;
  if (const auto twin = unpaired_half_points_.extract({game.first, game.second ^ 1})) {
    --tally.singles.at(twin.mapped());
    ++tally.pairs.at(twin.mapped() + half_points);
  } else {
    ++tally.singles.at(half_points);
    unpaired_half_points_[game] = half_points;
  }
  ratings_.reset();
}

int Scoreboard::games_between(EntrantIndex a, EntrantIndex b) const {
  return a == b ? 0 : meetings_[pair_number(a, b)].played;
}

int Scoreboard::half_points_against(EntrantIndex entrant, EntrantIndex opponent) const {
  return entrant == opponent
             ? 0
             : meetings_[pair_number(entrant, opponent)].half_points[entrant < opponent ? 0 : 1];
}

int Scoreboard::first_unplayed(EntrantIndex a, EntrantIndex b, int from) const {
  const std::size_t pair = pair_number(a, b);
  int game = std::max(from, meetings_[pair].all_played_before);
  while (played_early_.contains({pair, game})) ++game;
  return game;
}

const Tally& Scoreboard::tally(EntrantIndex a, EntrantIndex b) const {
  return meetings_[pair_number(a, b)].tally;
}

const std::vector<std::optional<EloInterval>>& Scoreboard::ratings() const {
  if (!ratings_) {
    std::vector<Encounter> encounters;
    for (EntrantIndex later = 1; later < scores_.size(); ++later) {
      for (EntrantIndex earlier = 0; earlier < later; ++earlier) {
        if (games_between(earlier, later) > 0) encounters.push_back({earlier, later, tally(earlier, later)});
      }
    }
    ratings_ = estimate_ratings(scores_.size(), encounters);
  }
  return *ratings_;
}

}  // namespace inarow
