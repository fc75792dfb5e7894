#include "server/play/tournaments/tournament_requests.hpp"

#include <fmt/core.h>

#include "server/play/players/older_bots.hpp"
#include "server/play/tournaments/round_robin.hpp"

namespace inarow {
namespace {

using Action = request::OnTournament::Action;

bool is_for_anyone(Action action) {
  return action == Action::enter || action == Action::leave || action == Action::watch ||
         action == Action::unwatch;
}

Refusal wrong_status(const TournamentState& state, std::string_view advice) {
  return {ErrorCode::wrong_status, fmt::format("This tournament is {}. {}", name_of(state.status()), advice)};
}

Refused check_status(const TournamentState& state, TournamentStatus needed) {
  if (state.status() == needed) return std::nullopt;
  return wrong_status(state, fmt::format("Ask for that when it is {}.", name_of(needed)));
}

Refused check_room_for_entrant(const TournamentState& state) {
  const std::size_t entrants = state.entrants().size() + 1;
  const int games = round_robin::total_games(entrants, state.origin().games_per_pair);
  if (entrants <= max_tournament_entrants && games <= max_tournament_games) return std::nullopt;
  return Refusal{
      ErrorCode::too_many,
      fmt::format(
          "A tournament holds {} entrants and {} games, and this one is full. Ask the host for another.",
          max_tournament_entrants, max_tournament_games)};
}

}  // namespace

Refused TournamentRequests::create(const Requester& requester, const request::CreateTournament& create) {
  if (auto refusal = limits_.admit_tournament(requester)) return refusal;
  answer(requester, actions_.open(*requester.player, create));
  return std::nullopt;
}

Refused TournamentRequests::act(const Requester& requester, LiveTournament& tournament,
                                const request::OnTournament& request) {
  if (!is_for_anyone(request.action) && requester.player != tournament.host) {
    return Refusal{ErrorCode::not_host, "Only the tournament's host can do that. Ask them."};
  }
  if (auto refusal = carry_out(requester, tournament, request)) return refusal;
  if (request.action != Action::unwatch) answer(requester, tournament);
  return std::nullopt;
}

Refused TournamentRequests::carry_out(const Requester& requester, LiveTournament& tournament,
                                      const request::OnTournament& request) {
  switch (request.action) {
    case Action::enter: return enter(requester, tournament);
    case Action::leave: return withdraw(tournament, requester.player->number(), false);
    case Action::watch: return watch(requester, tournament);
    case Action::unwatch: return unwatch(requester, tournament);
    case Action::start: return start(tournament);
    case Action::pause: return pause(tournament);
    case Action::resume: return resume(tournament);
    case Action::cancel: return cancel(tournament);
    case Action::remove: return remove(tournament, request.player);
  }
  return std::nullopt;
}

void TournamentRequests::answer(const Requester& requester, const LiveTournament& tournament) {
  notices_.post(notice::TournamentAnswerDue{tournament.number(), requester.connection});
}

Refused TournamentRequests::enter(const Requester& requester, LiveTournament& tournament) {
  const TournamentState& state = tournament.state;
  const PlayerRef& player = requester.player;
  if (auto refusal = check_can_play(requester, state.origin().settings.rules)) return refusal;
  if (state.is_in(player->number())) return std::nullopt;
  if (state.status() != TournamentStatus::open) return wrong_status(state, "You can only watch it.");
  if (state.was_removed(player->number())) {
    return Refusal{ErrorCode::wrong_status, "The host removed you from this tournament. You can only watch."};
  }
  if (auto refusal = check_room_for_entrant(state)) return refusal;
  actions_.enter(tournament, player);
  return std::nullopt;
}

Refused TournamentRequests::withdraw(LiveTournament& tournament, PlayerNumber player, bool removed) {
  if (tournament.state.is_finished()) return wrong_status(tournament.state, "Its table stands.");
  if (tournament.state.is_in(player)) actions_.withdraw(tournament, player, removed);
  return std::nullopt;
}

Refused TournamentRequests::watch(const Requester& requester, const LiveTournament& tournament) {
  const Subscriber subscriber{requester.connection, requester.player->number()};
  if (subscriptions_.subscribe(subscriber, tournament.number(), tournament.state.is_finished())) {
    return std::nullopt;
  }
  return Refusal{ErrorCode::too_many, fmt::format("A connection may watch {} tournaments. Unwatch one first.",
                                                  subscriptions_.limit())};
}

Refused TournamentRequests::unwatch(const Requester& requester, const LiveTournament& tournament) {
  subscriptions_.unsubscribe(requester.connection, tournament.number());
  commits_.tell(requester.connection, message::Unwatched{.tournament = tournament.state.id()});
  return std::nullopt;
}

Refused TournamentRequests::start(LiveTournament& tournament) {
  const TournamentState& state = tournament.state;
  if (auto refusal = check_status(state, TournamentStatus::open)) return refusal;
  if (state.entrants().size() < 2) return wrong_status(state, "Wait until it has two entrants.");
  actions_.run(tournament);
  return std::nullopt;
}

Refused TournamentRequests::pause(LiveTournament& tournament) {
  if (auto refusal = check_status(tournament.state, TournamentStatus::running)) return refusal;
  actions_.pause(tournament, PausedBy::host);
  return std::nullopt;
}

Refused TournamentRequests::resume(LiveTournament& tournament) {
  // It may have resumed by itself a moment ago.
  if (tournament.state.status() == TournamentStatus::running) return std::nullopt;
  if (auto refusal = check_status(tournament.state, TournamentStatus::paused)) return refusal;
  actions_.run(tournament);
  return std::nullopt;
}

Refused TournamentRequests::cancel(LiveTournament& tournament) {
  if (tournament.state.is_finished()) return wrong_status(tournament.state, "There is nothing to cancel.");
  actions_.finish(tournament);
  return std::nullopt;
}

Refused TournamentRequests::remove(LiveTournament& tournament, std::string_view player_id) {
  const PlayerId id = parse_id_as<PlayerId>(player_id).value_or(PlayerId{});
  const auto entrant = tournament.entrants.find(id.number);
  if (entrant == tournament.entrants.end() || entrant->second.player->id != id) {
    return Refusal{ErrorCode::bad_field, "`player` must be the id of an entrant.", "player"};
  }
  return withdraw(tournament, id.number, true);
}

}  // namespace inarow
