#include "server/play/tournaments/tournament_requests.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/play/tournaments/format.hpp"

namespace inarow {
namespace {

using Action = request::OnTournament::Action;

bool is_for_anyone(Action action) {
  return action == Action::enter || action == Action::leave || action == Action::watch ||
         action == Action::unwatch;
}

Refused check_room(const request::CreateTournament& create) {
  const event::Announced plan{
      .games_per_pair = create.games_per_pair, .format = create.format, .rounds = create.rounds.value_or(0)};
  const std::size_t entrants = std::max<std::size_t>(2, create.roster.size());
  if (has_room(plan, entrants)) return std::nullopt;
  return Refusal{ErrorCode::bad_field,
                 fmt::format("`games_per_pair` must be smaller: {} entrants would play more than {} games.",
                             entrants, max_tournament_games),
                 "games_per_pair"};
}

}  // namespace

Refused TournamentRequests::create(const Requester& requester, const request::CreateTournament& create) {
  if (auto refusal = check_room(create)) return refusal;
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
    case Action::enter: return entries_.enter(requester, tournament, request.code);
    case Action::leave: return leave(requester, tournament);
    case Action::watch: return watch(requester, tournament);
    case Action::unwatch: return unwatch(requester, tournament);
    case Action::start: return host_.start(tournament);
    case Action::pause: return host_.pause(tournament);
    case Action::resume: return host_.resume(tournament);
    case Action::cancel: return host_.cancel(tournament);
    case Action::remove: return host_.remove(tournament, request.player);
    case Action::rename: return host_.rename(tournament, request.player, request.name.value());
    case Action::next_round: return host_.next_round(tournament);
    case Action::new_code: return host_.new_code(tournament, request.name);
    case Action::forfeit_absent: return host_.forfeit_absent(tournament);
  }
  return std::nullopt;
}

void TournamentRequests::answer(const Requester& requester, const LiveTournament& tournament) {
  notices_.post(notice::TournamentAnswerDue{tournament.number(), requester.connection});
}

Refused TournamentRequests::list(const Requester& requester, message::TournamentList list) {
  for (message::ListedTournament& listed : list.tournaments) {
    if (const LiveTournament* live = tournaments_.find(listed.tournament))
      listed.status = live->state.status();
  }
  commits_.tell(requester.connection, list);
  return std::nullopt;
}

Refused TournamentRequests::leave(const Requester& requester, LiveTournament& tournament) {
  const TournamentState& state = tournament.state;
  if (state.is_finished()) return wrong_status(state, "Its table stands.");
  const auto entrant = state.index_of(requester.player->number());
  if (entrant && !state.entrants()[*entrant].gone) actions_.withdraw(tournament, *entrant, false);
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

}  // namespace inarow
