#include "server/play/tournaments/tournament_actions.hpp"

#include "server/play/tournaments/entry_codes.hpp"
#include "server/play/tournaments/entry_names.hpp"
#include "server/play/tournaments/format.hpp"

namespace inarow {
namespace {

// `name`, with a suffix if an entrant other than `owner` has it for good.
std::string free_name(const TournamentState& state, const std::string& name,
                      std::optional<EntrantIndex> owner) {
  EntryNames unique;
  for (EntrantIndex index = 0; index < state.entrants().size(); ++index) {
    if (const auto& fixed = state.entrants()[index].name; fixed && index != owner) unique.take(*fixed);
  }
  return unique.take(name);
}

// Nobody is made to wait again for an entrant who has already failed to come, unless the round needs them.
std::optional<event::Paired> pair_next_round(const LiveTournament& tournament) {
  const TournamentState& state = tournament.state;
  std::vector<EntrantIndex> everyone;
  std::vector<EntrantIndex> expected;
  for (EntrantIndex index = 0; index < state.entrants().size(); ++index) {
    const Entrant& entrant = state.entrants()[index];
    if (entrant.gone) continue;
    everyone.push_back(index);
    const bool has_failed_to_come = entrant.has_forfeited || tournament.entrants[index].is_stalled();
    if (!has_failed_to_come || !tournament.is_absent(index)) expected.push_back(index);
  }
  auto paired = format_of(state).pair_round(state, expected);
  return paired || expected == everyone ? paired : format_of(state).pair_round(state, everyone);
}

}  // namespace

LiveTournament& TournamentActions::open(const Player& host, const request::CreateTournament& create) {
  event::Announced announced{.id = tournaments_.next_id(),
                             .name = create.name,
                             .host = host.number(),
                             .settings = create.settings,
                             .games_per_pair = create.games_per_pair,
                             .openings = create.openings,
                             .unix_ms = now_.unix_ms,
                             .format = create.format,
                             .rounds = create.rounds.value_or(0),
                             .auto_rounds = create.auto_rounds,
                             .first_move_ms = create.first_move_ms};
  EntryNames unique;
  for (const std::string& name : create.roster)
    announced.roster.push_back({unique.take(name), draw_code(random_)});
  return tournaments_.create(announced);
}

void TournamentActions::issue_code(LiveTournament& tournament, int roster_line) {
  record(tournament, event::CodeIssued{roster_line, draw_code(random_)});
}

void TournamentActions::enter(LiveTournament& tournament, const PlayerRef& player,
                              std::optional<int> roster_line) {
  const TournamentState& state = tournament.state;
  event::Entered entered{player->number(), roster_line};
  if (roster_line || state.is_under_way()) {
    const std::string& name = roster_line ? state.origin().roster.at(*roster_line).name : player->name;
    entered.name = free_name(state, name, std::nullopt);
  }
  record(tournament, std::move(entered));
  Tournaments::add_entrant(tournament, player);
}

void TournamentActions::take_back(LiveTournament& tournament, EntrantIndex entrant) {
  const Entrant& entry = tournament.state.entrants()[entrant];
  record(tournament, event::Entered{entry.player, entry.roster_line, entry.name});
  tournament.entrants[entrant].abandoned_in_a_row = 0;
}

void TournamentActions::hand_over(LiveTournament& tournament, EntrantIndex entrant, const PlayerRef& player) {
  const PlayerRef displaced = tournament.entrants[entrant].player;
  record(tournament, event::TookOver{player->number(), displaced->id, tournament.names()[entrant]});
  Tournaments::replace_entrant(tournament, entrant, player);
  broadcaster_.tell_outsider(tournament, *displaced);
}

void TournamentActions::rename(LiveTournament& tournament, EntrantIndex entrant, const std::string& name) {
  const TournamentState& state = tournament.state;
  record(tournament, event::Named{state.entrants()[entrant].player, free_name(state, name, entrant)});
}

void TournamentActions::withdraw(LiveTournament& tournament, EntrantIndex entrant, bool removed) {
  const PlayerRef player = tournament.entrants[entrant].player;
  record(tournament, event::Withdrew{player->number(), removed});

  if (tournament.state.status() == TournamentStatus::open) {
    Tournaments::drop_entrant(tournament, entrant);
    if (removed) broadcaster_.tell_outsider(tournament, *player);
    return;
  }
  for (const EntrantGame& game : tournament.entrants[entrant].games) {
    LiveRoom& room = rooms_.at(game.id.number);
    if (room.state.ended()) continue;  // a moment ago, and its notice is still to come
    const bool has_x = tournament.state.index_ever_of(room.players.x->number()) == entrant;
    Result result = has_x ? Result::o : Result::x;
    // The host may be clearing out both, so this game too is forfeited only to an opponent who comes back.
    if (removed && tournament.is_absent(game.opponent)) result = Result::aborted;
    room_actions_.end(room, result, Reason::abandoned, removed ? Detail::removed : Detail::left);
  }
  // Behind that game's notice, so that it is counted before the games that are left.
  notices_.post(notice::EntrantWithdrew{tournament.number()});
}

void TournamentActions::start(LiveTournament& tournament) {
  fix_names(tournament);
  resume(tournament);
  if (tournament.state.rounds_left() > 0) begin_round(tournament);
}

void TournamentActions::begin_round(LiveTournament& tournament) {
  auto paired = pair_next_round(tournament);
  if (!paired) return finish(tournament);
  record(tournament, std::move(*paired));
}

void TournamentActions::pause(LiveTournament& tournament, PausedBy cause) {
  record(tournament, event::StatusChanged{TournamentStatus::paused, cause, now_.unix_ms});
  tournament.wait_ends.reset();
}

void TournamentActions::resume(LiveTournament& tournament) {
  record(tournament, event::StatusChanged{.status = TournamentStatus::running, .unix_ms = now_.unix_ms});
}

void TournamentActions::finish(LiveTournament& tournament) {
  for (const GameId game : tournament.live_games()) {
    room_actions_.end(rooms_.at(game.number), Result::aborted, Reason::cancelled, Detail::tournament_ended);
  }
  fix_names(tournament);
  record(tournament, event::StatusChanged{.status = TournamentStatus::finished, .unix_ms = now_.unix_ms});
  tournament.wait_ends.reset();
  Tournaments::free_players(tournament);
  broadcaster_.finished(tournament);
}

void TournamentActions::fix_names(LiveTournament& tournament) {
  const std::vector<std::string> names = tournament.names();
  for (EntrantIndex index = 0; index < names.size(); ++index) {
    const Entrant& entrant = tournament.state.entrants()[index];
    if (!entrant.name) record(tournament, event::Named{entrant.player, names[index]});
  }
}

void TournamentActions::record(LiveTournament& tournament, TournamentEvent event) {
  tournaments_.record(tournament, std::move(event));
  tournaments_.mark_changed(tournament);
}

}  // namespace inarow
