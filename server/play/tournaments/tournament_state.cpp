#include "server/play/tournaments/tournament_state.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace inarow {
namespace {

template <class Matches>
std::optional<EntrantIndex> find_index(const std::vector<Entrant>& entrants, Matches matches) {
  const auto found = std::ranges::find_if(entrants, matches);
  if (found == entrants.end()) return std::nullopt;
  return found - entrants.begin();
}

}  // namespace

TournamentState TournamentState::replay(const TournamentLog& log) {
  TournamentState state(std::get<event::Announced>(log.at(0)));
  for (const TournamentEvent& event : log) state.apply(event);
  return state;
}

void TournamentState::apply(const TournamentEvent& event) {
  ++event_count_;
  std::visit([this](const auto& happening) { on(happening); }, event);
}

bool TournamentState::replace_name(const NameChange& change) {
  if (!takes(change)) return false;
  bool changed = false;
  const auto replace = [&](std::string& text, std::string_view by) {
    changed |= std::exchange(text, by) != by;
  };
  if (const auto index = index_of(change.player)) {
    if (auto& name = entrants_[*index].name) replace(*name, change.name);
  }
  if (!change.erased_name) return changed;

  const bool is_host = origin_.host == change.player;
  if (is_host && change.erases_part_of(origin_.name)) replace(origin_.name, NameChange::plain_title);
  for (int line = 0; line < std::ssize(origin_.roster); ++line) {
    std::string& name = origin_.roster[line].name;
    const auto latest = latest_on_roster_.find(line);
    const bool is_theirs = latest != latest_on_roster_.end() ? latest->second == change.player
                                                             : is_host && name == change.erased_name;
    // The host asks for a line's code by its name, so no two may be alike.
    if (is_theirs) replace(name, fmt::format("{} {}", change.name, line + 1));
  }
  return changed;
}

void TournamentState::on(const event::Entered& entered) {
  if (entered.roster_line) latest_on_roster_[*entered.roster_line] = entered.player;
  if (const auto index = index_of(entered.player)) {
    entrants_[*index].gone.reset();
    entrants_[*index].has_forfeited = false;
    return;
  }
  entrants_.push_back({entered.player, entered.roster_line, entered.name});
  scoreboard_.resize(entrants_.size());
}

void TournamentState::on(const event::TookOver& took_over) {
  Entrant& entrant = entrants_[known_index(took_over.from.number)];
  entrant.player = took_over.player;
  entrant.name = took_over.name;
  if (entrant.roster_line) latest_on_roster_[*entrant.roster_line] = took_over.player;
  std::erase_if(entrant.former_players, [&](PlayerId former) { return former.number == took_over.player; });
  if (status_ != TournamentStatus::open) entrant.former_players.push_back(took_over.from);
}

void TournamentState::on(const event::Named& named) {
  entrants_[known_index(named.player)].name = named.name;
}

// Before the start, a new code is how the host takes a removal back.
void TournamentState::on(const event::CodeIssued& issued) {
  origin_.roster.at(issued.roster_line).code = issued.code;
  if (index_on_roster(issued.roster_line)) return;
  std::erase_if(removals_, [&](const Removal& removal) { return removal.roster_line == issued.roster_line; });
}

// Before the start an entrant leaves no trace; after it, their row stays.
void TournamentState::on(const event::Withdrew& withdrew) {
  const auto entrant = entrants_.begin() + static_cast<std::ptrdiff_t>(known_index(withdrew.player));
  if (withdrew.removed) removals_.push_back({withdrew.player, entrant->roster_line});
  if (status_ == TournamentStatus::open) {
    entrants_.erase(entrant);
    scoreboard_.resize(entrants_.size());
  } else {
    entrant->gone = withdrew.removed ? EntrantState::removed : EntrantState::left;
  }
}

void TournamentState::on(const event::StatusChanged& changed) {
  status_ = changed.status;
  paused_by_ = changed.paused_by;
  active_unix_ms_ = changed.unix_ms;
}

void TournamentState::on(const event::Paired& paired) {
  ++round_;
  games_paired_ += static_cast<int>(paired.pairs.size()) * origin_.games_per_pair;
  for (const BySide<PlayerNumber>& pair : paired.pairs) {
    for (const Side side : sides) {
      Entrant& entrant = entrants_[known_index(pair[side])];
      entrant.pairings.push_back({round_, known_index(pair[other(side)]), side});
      entrant.has_forfeited = false;
    }
  }
  if (paired.bye) entrants_[known_index(*paired.bye)].bye_round = round_;
}

void TournamentState::on(const event::Played& played) {
  scoreboard_.add({known_index(played.players.x.number), known_index(played.players.o.number)}, played);
  active_unix_ms_ = std::max(active_unix_ms_, played.unix_ms);
}

void TournamentState::on(const event::Forfeited& forfeited) {
  const EntrantIndex loser = known_index(forfeited.player);
  entrants_[loser].has_forfeited = true;
  for (const event::Forfeited::Run& run : forfeited.runs) {
    const EntrantIndex opponent = known_index(run.opponent);
    scoreboard_.add(loser, opponent, run);
    if (!run.opponent_wins) entrants_[opponent].has_forfeited = true;
  }
  active_unix_ms_ = std::max(active_unix_ms_, forfeited.unix_ms);
}

std::optional<EntrantIndex> TournamentState::index_of(PlayerNumber player) const {
  return find_index(entrants_, [&](const Entrant& entrant) { return entrant.player == player; });
}

std::optional<EntrantIndex> TournamentState::index_ever_of(PlayerNumber player) const {
  if (const auto index = index_of(player)) return index;
  return find_index(entrants_, [&](const Entrant& entrant) {
    return std::ranges::count(entrant.former_players, player, &PlayerId::number) > 0;
  });
}

std::optional<EntrantIndex> TournamentState::index_on_roster(int line) const {
  return find_index(entrants_, [&](const Entrant& entrant) { return entrant.roster_line == line; });
}

EntrantIndex TournamentState::known_index(PlayerNumber player) const {
  const auto index = index_ever_of(player);
  if (!index) throw std::runtime_error("a stored tournament names a player who has not entered");
  return *index;
}

bool TournamentState::is_in(PlayerNumber player) const {
  const auto index = index_of(player);
  return index && !entrants_[*index].gone;
}

bool TournamentState::was_removed(PlayerNumber player) const {
  return std::ranges::count(removals_, player, &Removal::player) > 0;
}

bool TournamentState::was_removed_from_roster(int line) const {
  return std::ranges::any_of(removals_, [&](const Removal& removal) { return removal.roster_line == line; });
}

int TournamentState::half_points(EntrantIndex entrant) const {
  const Score& score = scoreboard_.score(entrant);
  const int bye_games = entrants_[entrant].bye_round ? origin_.games_per_pair : 0;
  return 2 * (score.wins + bye_games) + score.draws;
}

}  // namespace inarow
