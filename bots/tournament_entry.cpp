#include "bots/tournament_entry.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bots/warning.hpp"

namespace inarow::bots {

TournamentEntry::Next TournamentEntry::follow(const message::Tournament& tournament, PlayerId player) {
  const auto row = std::ranges::find_if(
      tournament.standings, [&](const message::Standing& standing) { return standing.player.id == player; });
  const bool listed = row != tournament.standings.end();
  if (tournament.status == TournamentStatus::finished) {
    say("The tournament is over" +
        (listed ? fmt::format(": rank {}, score {}", row->rank, row->points) : ""));
    return Next::quit;
  }
  // If we may not enter, the refusal says why.
  if (!listed || row->state == EntrantState::left || row->state == EntrantState::removed) return Next::enter;
  report_progress(tournament, *row);
  return Next::stay;
}

void TournamentEntry::report_progress(const message::Tournament& tournament, const message::Standing& row) {
  if (!std::exchange(entered_, true)) say(fmt::format("Entered {} as {}", tournament.name, row.player.name));
  if (const auto& swiss = tournament.swiss) {
    const bool new_round = std::exchange(round_, swiss->round) != swiss->round;
    if (new_round && swiss->bye == row.player.id) say(fmt::format("Round {}: you have a bye", round_));
  }
  const bool was_stalled = std::exchange(stalled_, row.state == EntrantState::stalled);
  if (stalled_ && !was_stalled) {
    warn("after three abandoned games running, this bot gets no more until you start it again");
  }
}

request::OnTournament TournamentEntry::request_to_enter() const {
  request::OnTournament enter{.action = request::OnTournament::Action::enter};
  // The code is used only once, or two bots that have it would take the entry from each other for ever.
  if (!entered_ && !code_.empty()) enter.code = code_;
  return enter;
}

std::optional<std::string> TournamentEntry::meaning_of_bad_code() const {
  if (entered_) return "another player has taken over this entry, with its code";
  if (code_.empty()) return "This tournament has a roster. Add --code, with your code. (bad_code)";
  return std::nullopt;
}

}  // namespace inarow::bots
