#include "server/play/tournaments/host_requests.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/play/tournaments/format.hpp"

namespace inarow {
namespace {

Refused check_status(const TournamentState& state, TournamentStatus needed) {
  if (state.status() == needed) return std::nullopt;
  return wrong_status(state, fmt::format("Ask for that when it is {}.", name_of(needed)));
}

// Every load reads the whole log, and one request for new codes adds an event for each line of the roster.
Refused check_room_in_log(const TournamentState& state) {
  constexpr int max_events = 2 * max_tournament_games;
  if (state.event_count() < max_events) return std::nullopt;
  return Refusal{
      ErrorCode::too_many,
      fmt::format("After {} changes, a tournament's names and codes stay as they are.", max_events)};
}

std::optional<EntrantIndex> find_entrant(const LiveTournament& tournament, std::string_view player_id) {
  const PlayerId id = parse_id_as<PlayerId>(player_id).value_or(PlayerId{});
  const auto index = tournament.state.index_of(id.number);
  return index && tournament.entrants[*index].player->id == id ? index : std::nullopt;
}

Refusal no_such_entrant() {
  return {ErrorCode::bad_field, "`player` must be the id of an entrant.", "player"};
}

}  // namespace

Refusal wrong_status(const TournamentState& state, std::string_view advice) {
  return {ErrorCode::wrong_status, fmt::format("This tournament is {}. {}", name_of(state.status()), advice)};
}

Refused HostRequests::start(LiveTournament& tournament) {
  const TournamentState& state = tournament.state;
  if (auto refusal = check_status(state, TournamentStatus::open)) return refusal;
  if (state.entrants().size() < 2) return wrong_status(state, "Wait until it has two entrants.");
  actions_.start(tournament);
  return std::nullopt;
}

Refused HostRequests::next_round(LiveTournament& tournament) {
  const TournamentState& state = tournament.state;
  if (auto refusal = check_status(state, TournamentStatus::running)) return refusal;
  if (!awaits_next_round(state)) return wrong_status(state, "No round is waiting for its host to start it.");
  actions_.begin_round(tournament);
  return std::nullopt;
}

Refused HostRequests::pause(LiveTournament& tournament) {
  if (auto refusal = check_status(tournament.state, TournamentStatus::running)) return refusal;
  actions_.pause(tournament, PausedBy::host);
  return std::nullopt;
}

Refused HostRequests::resume(LiveTournament& tournament) {
  // It may have resumed by itself a moment ago.
  if (tournament.state.status() == TournamentStatus::running) return std::nullopt;
  if (auto refusal = check_status(tournament.state, TournamentStatus::paused)) return refusal;
  actions_.resume(tournament);
  return std::nullopt;
}

Refused HostRequests::forfeit_absent(LiveTournament& tournament) {
  const TournamentState& state = tournament.state;
  if (!state.is_under_way()) return wrong_status(state, "It is waiting for nobody.");
  // They may have come back a moment ago, and then there is nothing to do.
  forfeiter_.forfeit(tournament, tournament.awaited());
  if (state.paused_by() == PausedBy::offline) actions_.resume(tournament);
  return std::nullopt;
}

Refused HostRequests::cancel(LiveTournament& tournament) {
  if (tournament.state.is_finished()) return wrong_status(tournament.state, "There is nothing to cancel.");
  actions_.finish(tournament);
  return std::nullopt;
}

Refused HostRequests::remove(LiveTournament& tournament, std::string_view player_id) {
  const TournamentState& state = tournament.state;
  const auto entrant = find_entrant(tournament, player_id);
  if (!entrant) return no_such_entrant();
  if (state.is_finished()) return wrong_status(state, "Its table stands.");
  // One who has left a Swiss could otherwise come back.
  const auto gone = state.entrants()[*entrant].gone;
  if (!gone || (gone == EntrantState::left && format_of(state).takes_entries(state))) {
    actions_.withdraw(tournament, *entrant, true);
  }
  return std::nullopt;
}

Refused HostRequests::rename(LiveTournament& tournament, std::string_view player_id,
                             const std::string& name) {
  const auto entrant = find_entrant(tournament, player_id);
  if (!entrant) return no_such_entrant();
  if (auto refusal = check_room_in_log(tournament.state)) return refusal;
  if (tournament.state.entrants()[*entrant].name != name) actions_.rename(tournament, *entrant, name);
  return std::nullopt;
}

Refused HostRequests::new_code(LiveTournament& tournament, const std::optional<std::string>& name) {
  const TournamentState& state = tournament.state;
  const std::vector<event::RosterLine>& roster = state.origin().roster;
  if (roster.empty()) return wrong_status(state, "It has no roster, and so no codes.");
  if (state.is_finished()) return wrong_status(state, "Its codes let nobody in.");
  if (name && std::ranges::count(roster, *name, &event::RosterLine::name) == 0) {
    return Refusal{ErrorCode::bad_field, "`name` must be a name on the roster.", "name"};
  }
  if (auto refusal = check_room_in_log(state)) return refusal;
  for (int line = 0; line < std::ssize(roster); ++line) {
    if (!name || roster[line].name == *name) actions_.issue_code(tournament, line);
  }
  return std::nullopt;
}

}  // namespace inarow
