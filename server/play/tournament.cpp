#include "server/play/tournament.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

namespace inarow {
namespace {

double points_of(const Tournament::Entrant& entrant) { return entrant.wins + entrant.draws / 2.0; }

auto merit(const message::Standing& row) { return std::tuple(row.points, row.sonneborn_berger, row.wins); }

}  // namespace

message::EloEstimate estimate_elo(int wins, int draws, int losses) {
  constexpr double elo_per_logit = 400 / std::numbers::ln10;
  constexpr double z_95 = 1.96;
  // Half a win and half a loss more keep a perfect score, and its interval, finite.
  const double won = wins + 0.5;
  const double games = wins + draws + losses + 1.0;
  const double score = (won + draws / 2.0) / games;
  const double variance = (won + draws / 4.0) / games - score * score;
  const double logit = std::log(score / (1 - score));
  const double margin = z_95 * std::sqrt(variance / games) / (score * (1 - score));
  const auto elo = [](double value) { return static_cast<int>(std::lround(elo_per_logit * value)); };
  return {elo(logit), elo(logit - margin), elo(logit + margin)};
}

Tournament Tournament::replay(const TournamentLog& log) {
  Tournament tournament(std::get<event::Announced>(log.at(0)));
  for (const TournamentEvent& event : log) tournament.apply(event);
  return tournament;
}

void Tournament::apply(const TournamentEvent& event) {
  ++event_count_;
  std::visit([this](const auto& happening) { on(happening); }, event);
}

void Tournament::on(const event::Entered& entered) { entrants_.push_back({entered.player}); }

void Tournament::on(const event::Withdrew& withdrew) {
  const auto entrant = std::ranges::find(entrants_, withdrew.player, &Entrant::player);
  if (withdrew.removed) removed_.push_back(withdrew.player);
  if (status() == TournamentStatus::open) {
    entrants_.erase(entrant);
  } else {
    entrant->gone = withdrew.removed ? EntrantState::removed : EntrantState::left;
  }
}

void Tournament::on(const event::StatusChanged& changed) {
  status_ = changed;
  meetings_.resize(entrants_.size() * entrants_.size());
}

void Tournament::on(const event::Played& played) {
  const BySide<std::size_t> places{place_of(played.players.x.number).value_or(0),
                                   place_of(played.players.o.number).value_or(0)};
  ++games_played_;
  for (const Side side : sides) {
    Meetings& against = meetings_.at(places[side] * entrants_.size() + places[other(side)]);
    ++against.played;
    against.half_points += half_points(played.result, side);
    Entrant& entrant = entrants_[places[side]];
    if (played.result == victory_of(side)) ++entrant.wins;
    if (played.result == Result::draw) ++entrant.draws;
    if (played.result == victory_of(other(side))) ++entrant.losses;
  }
}

std::optional<std::size_t> Tournament::place_of(Number player) const {
  const auto found = std::ranges::find(entrants_, player, &Entrant::player);
  if (found == entrants_.end()) return std::nullopt;
  return found - entrants_.begin();
}

bool Tournament::was_removed(Number player) const { return std::ranges::count(removed_, player) > 0; }

int Tournament::games_for(std::size_t entrant_count) const {
  const int count = static_cast<int>(entrant_count);
  return count * (count - 1) / 2 * origin_.games_per_pair;
}

Tournament::Meetings Tournament::meetings(std::size_t a, std::size_t b) const {
  return meetings_.empty() ? Meetings{} : meetings_[a * entrants_.size() + b];
}

int Tournament::games_left(std::size_t a, std::size_t b) const {
  return a == b ? 0 : origin_.games_per_pair - meetings(a, b).played;
}

event::Created Tournament::next_game(std::size_t a, std::size_t b) const {
  if (a > b) std::swap(a, b);
  const std::size_t played = meetings(a, b).played;
  event::Created created{
      .settings = origin_.settings, .kind = GameKind::tournament, .tournament = origin_.id};
  // The places' parity spreads first moves evenly over the first round too.
  const Side side_of_a = (played + a + b) % 2 == 1 ? Side::x : Side::o;
  created.seats[side_of_a] = entrants_[a].player;
  created.seats[other(side_of_a)] = entrants_[b].player;
  if (!origin_.openings.empty()) {
    const std::size_t pairing = b * (b - 1) / 2 + a;
    const std::size_t turn = (pairing * origin_.games_per_pair + played) / 2;
    created.opening = origin_.openings[turn % origin_.openings.size()];
  }
  return created;
}

message::Standing Tournament::standing_of(std::size_t place) const {
  const Entrant& entrant = entrants_[place];
  message::Standing row{.state = entrant.gone.value_or(EntrantState::offline),
                        .points = points_of(entrant),
                        .wins = entrant.wins,
                        .draws = entrant.draws,
                        .losses = entrant.losses};
  row.player.id.number = entrant.player;
  for (std::size_t opponent = 0; opponent < entrants_.size(); ++opponent) {
    row.sonneborn_berger += meetings(place, opponent).half_points / 2.0 * points_of(entrants_[opponent]);
  }
  if (entrant.games() > 0) row.elo = estimate_elo(entrant.wins, entrant.draws, entrant.losses);
  return row;
}

message::Tournament Tournament::describe() const {
  message::Tournament description{.id = origin_.id,
                                  .name = origin_.name,
                                  .status = status(),
                                  .paused_by = status_.paused_by,
                                  .settings = origin_.settings,
                                  .games_per_pair = origin_.games_per_pair,
                                  .openings = origin_.openings,
                                  .games_played = games_played_,
                                  .games_total = games_for(entrants_.size())};
  description.host.id.number = origin_.host;
  auto& rows = description.standings;
  for (std::size_t place = 0; place < entrants_.size(); ++place) rows.push_back(standing_of(place));
  std::ranges::stable_sort(rows, std::greater(), merit);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const bool tied = i > 0 && merit(rows[i]) == merit(rows[i - 1]);
    rows[i].rank = tied ? rows[i - 1].rank : static_cast<int>(i) + 1;
  }
  return description;
}

}  // namespace inarow
