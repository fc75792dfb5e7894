#include "server/play/tournaments/describe.hpp"

#include <algorithm>

#include "server/play/tournaments/format.hpp"
#include "server/play/tournaments/standings.hpp"

namespace inarow {
namespace {

// How stale `forfeit_in_ms` may be.
constexpr Millis countdown_step(100);

PlayerId id_of(const LiveTournament& tournament, EntrantIndex entrant) {
  return tournament.entrants[entrant].player->id;
}

std::vector<message::Standing> rows_of(const LiveTournament& tournament) {
  std::vector<std::string> names = tournament.names();
  std::vector<message::Standing> rows = standings_of(tournament.state);
  for (message::Standing& row : rows) {
    const EntrantIndex index = tournament.state.index_of(row.player.id.number).value();
    const LiveEntrant& live = tournament.entrants[index];
    row.state = tournament.state_of(index);
    row.player = card_of(*live.player);
    row.player.name = std::move(names[index]);
    row.player.online = live.player->online();
    row.last_error = live.last_error;
    if (row.state == EntrantState::playing && live.is_busy()) row.busy = true;
  }
  return rows;
}

message::SwissProgress swiss_progress_of(const LiveTournament& tournament) {
  const TournamentState& state = tournament.state;
  message::SwissProgress progress{.rounds = state.origin().rounds, .round = state.round()};
  for (EntrantIndex index = 0; index < state.entrants().size(); ++index) {
    const Entrant& entrant = state.entrants()[index];
    if (entrant.bye_round == state.round()) progress.bye = id_of(tournament, index);
    if (entrant.pairings.empty()) continue;
    const RoundPairing& latest = entrant.pairings.back();
    if (latest.round == state.round() && latest.first_side == Side::x) {
      progress.pairings.push_back({id_of(tournament, index), id_of(tournament, latest.opponent)});
    }
  }
  if (awaits_next_round(state)) progress.awaits_next_round = true;
  return progress;
}

message::Roster roster_of(const TournamentState& state) {
  message::Roster roster;
  for (int number = 0; const event::RosterLine& line : state.origin().roster) {
    roster.roster.push_back(line.name);
    if (!state.index_on_roster(number++)) roster.not_entered.push_back(line.name);
  }
  return roster;
}

message::Tournament message_for(const LiveTournament& tournament, Instant now) {
  const TournamentState& state = tournament.state;
  const event::Announced& origin = state.origin();
  const Scoreboard& scoreboard = state.scoreboard();
  message::Tournament message{.id = origin.id,
                              .name = origin.name,
                              .status = state.status(),
                              .paused_by = state.paused_by(),
                              .settings = origin.settings,
                              .host = card_of(*tournament.host),
                              .games_per_pair = origin.games_per_pair,
                              .openings = origin.openings,
                              .games_played = scoreboard.games_played(),
                              .games_total = format_of(state).games_expected(state),
                              .live = tournament.live_games(),
                              .standings = rows_of(tournament),
                              .format = origin.format,
                              .auto_rounds = origin.auto_rounds,
                              .first_move_ms = origin.first_move_ms,
                              .games_forfeited = scoreboard.games_forfeited(),
                              .distinct_games = scoreboard.distinct_games(),
                              .repeated_games = scoreboard.repeated_games(),
                              .head_to_head = head_to_head_of(state)};
  if (message.head_to_head) message.head_to_head->player = id_of(tournament, 0);
  if (origin.format == Format::swiss) message.swiss = swiss_progress_of(tournament);
  if (!origin.roster.empty()) message.roster = roster_of(state);
  for (const EntrantIndex index : tournament.awaited())
    message.waiting_for.push_back(id_of(tournament, index));
  if (tournament.wait_ends && !message.waiting_for.empty()) {
    message.forfeit_in_ms = std::max<std::int64_t>(0, whole_ms(*tournament.wait_ends - now));
  }
  return message;
}

// A finished tournament is not told when its players come or go, or its host is renamed.
bool shows_its_players(const message::Tournament& message, const LiveTournament& tournament) {
  const auto is_current = [&](const message::Standing& row) {
    const EntrantIndex index = tournament.state.index_of(row.player.id.number).value();
    return row.player.online == tournament.entrants[index].player->online();
  };
  return message.host.name == tournament.host->name && std::ranges::all_of(message.standings, is_current);
}

bool still_holds(const LiveTournament& tournament, Instant now) {
  if (!tournament.description) return false;
  if (tournament.state.is_finished()) return shows_its_players(tournament.description->message, tournament);
  return !tournament.wait_ends || now < tournament.described_at + countdown_step;
}

}  // namespace

std::shared_ptr<const TournamentDescription> describe(LiveTournament& tournament, Instant now) {
  if (still_holds(tournament, now)) return tournament.description;

  auto description = std::make_shared<TournamentDescription>();
  message::Tournament& message = description->message = message_for(tournament, now);
  description->json = to_json(message);
  if (message.roster) {
    for (const auto& [name, code] : tournament.state.origin().roster) message.codes.push_back({name, code});
    description->json_with_codes = to_json(message);
    message.codes.clear();
  }
  tournament.described_at = now;
  return tournament.description = std::move(description);
}

}  // namespace inarow
