#include "server/play/tournaments.hpp"

#include <fmt/core.h>

#include <utility>

namespace inarow {
namespace {

using Action = request::OnTournament::Action;

Refusal wrong_status(const Tournament& tournament, std::string_view advice) {
  return {ErrorCode::wrong_status,
          fmt::format("This tournament is {}. {}", name_of(tournament.status()), advice)};
}

Refused withdraw(Director& director, Number player, bool removed) {
  const Tournament& tournament = director.tournament();
  if (tournament.status() == TournamentStatus::finished) return wrong_status(tournament, "Its table stands.");
  const auto place = tournament.place_of(player);
  if (place && !tournament.entrants()[*place].gone) director.withdraw(player, removed);
  return std::nullopt;
}

Refused remove(Director& director, std::string_view player) {
  for (const message::Standing& row : director.describe().standings) {
    if (to_string(row.player.id) == player) return withdraw(director, row.player.id.number, true);
  }
  return Refusal{ErrorCode::bad_field, "`player` must be the id of an entrant.", "player"};
}

Refused change_status(Director& director, TournamentStatus from, event::StatusChanged to) {
  const Tournament& tournament = director.tournament();
  if (tournament.status() != from) {
    return wrong_status(tournament, fmt::format("Ask for that when it is {}.", name_of(from)));
  }
  if (tournament.entrants().size() < 2) return wrong_status(tournament, "Wait until it has two entrants.");
  director.record(to);
  return std::nullopt;
}

Refused act_as_host(Director& director, const Player& player, const request::OnTournament& request) {
  using enum TournamentStatus;
  const Tournament& tournament = director.tournament();
  if (tournament.origin().host != player.id.number) {
    return Refusal{ErrorCode::not_host, "Only the tournament's host can do that. Ask them."};
  }
  if (request.action == Action::start) return change_status(director, open, {running});
  if (request.action == Action::pause) return change_status(director, running, {paused, PausedBy::host});
  if (request.action == Action::resume) {
    // It may have resumed by itself a moment ago.
    return tournament.status() == running ? std::nullopt : change_status(director, paused, {running});
  }
  if (request.action == Action::remove) return remove(director, request.player);
  if (tournament.status() == finished) return wrong_status(tournament, "There is nothing to cancel.");
  director.finish();
  return std::nullopt;
}

}  // namespace

Director* Tournaments::find(TournamentId id) {
  const auto found = directors_.find(id.number);
  if (found == directors_.end() || found->second.tournament().origin().id != id) return nullptr;
  return &found->second;
}

void Tournaments::install(const TournamentLog& log) {
  if (find(std::get<event::Announced>(log.at(0)).id) == nullptr) add(Tournament::replay(log));
}

Director& Tournaments::add(Tournament&& tournament) {
  const Number number = tournament.origin().id.number;
  const auto wake = [this, number] { unsettled_.insert(number); };
  return directors_.try_emplace(number, context_, players_, games_, audience_, std::move(tournament), wake)
      .first->second;
}

Refused Tournaments::create(Session& session, const request::CreateTournament& create) {
  const Policy& policy = context_.policy;
  const Number host = session.player->id.number;
  std::size_t unfinished = 0;
  std::size_t hosted = 0;
  for (const auto& [number, director] : directors_) {
    if (director.tournament().status() == TournamentStatus::finished) continue;
    ++unfinished;
    if (director.tournament().origin().host == host) ++hosted;
  }
  if (hosted >= policy.max_tournaments_per_player) {
    return Refusal{ErrorCode::too_many,
                   fmt::format("A player may host {} unfinished tournaments. Finish or cancel one first.",
                               policy.max_tournaments_per_player)};
  }
  if (unfinished >= policy.max_tournaments) {
    return Refusal{ErrorCode::too_many,
                   fmt::format("The server is at its limit of {} unfinished tournaments. Try again later.",
                               policy.max_tournaments)};
  }
  if (const auto retry_ms = new_tournaments_.take(session.address, context_.now.instant)) {
    return Refusal{.code = ErrorCode::rate_limited,
                   .message = "Your address is making tournaments too fast. Wait, then ask again.",
                   .retry_ms = retry_ms};
  }
  const event::Announced announced{{context_.next_id(last_tournament_)},
                                   create.name,
                                   host,
                                   create.settings,
                                   create.games_per_pair,
                                   create.openings,
                                   context_.now.unix_ms};
  Director& director = add(Tournament(announced));
  director.record(announced);
  director.answer(session);
  return std::nullopt;
}

Refused Tournaments::act(Session& session, Director& director, const request::OnTournament& request) {
  Refused refusal;
  switch (request.action) {
    case Action::enter: refusal = enter(director, session.player); break;
    case Action::leave: refusal = withdraw(director, session.player->id.number, false); break;
    case Action::watch: refusal = watch(director, session); break;
    case Action::unwatch: {
      const TournamentId id = director.tournament().origin().id;
      audience_.remove(session, id.number);
      context_.ledger.tell(session.id, message::Unwatched{.tournament = id});
      return std::nullopt;
    }
    default: refusal = act_as_host(director, *session.player, request);
  }
  if (!refusal) director.answer(session);
  return refusal;
}

Refused Tournaments::enter(Director& director, const PlayerRef& player) const {
  const Tournament& tournament = director.tournament();
  const auto place = tournament.place_of(player->id.number);
  if (place && !tournament.entrants()[*place].gone) return std::nullopt;
  if (tournament.status() != TournamentStatus::open)
    return wrong_status(tournament, "You can only watch it.");
  if (tournament.was_removed(player->id.number)) {
    return Refusal{ErrorCode::wrong_status, "The host removed you from this tournament. You can only watch."};
  }
  const std::size_t count = tournament.entrants().size() + 1;
  if (count > max_tournament_entrants || tournament.games_for(count) > max_tournament_games) {
    return Refusal{ErrorCode::too_many,
                   fmt::format("A tournament holds {} entrants and {} games, and this one is full. Ask the "
                               "host for another.",
                               max_tournament_entrants, max_tournament_games)};
  }
  director.enter(player);
  return std::nullopt;
}

Refused Tournaments::watch(Director& director, Session& session) {
  const Tournament& tournament = director.tournament();
  const std::size_t limit = context_.policy.max_watched;
  const bool finished = tournament.status() == TournamentStatus::finished;
  if (audience_.add(session, tournament.origin().id.number, finished, limit)) return std::nullopt;
  return Refusal{ErrorCode::too_many,
                 fmt::format("A connection may watch {} tournaments. Unwatch one first.", limit)};
}

void Tournaments::greet(const Session& session) {
  for (const Number number : session.player->tournaments) {
    Director& director = directors_.at(number);
    director.player_changed(session.player->id.number, true);
    context_.ledger.tell(session.id, director.describe());
  }
}

void Tournaments::player_changed(const Player& player) {
  for (const Number number : player.tournaments)
    directors_.at(number).player_changed(player.id.number, false);
}

void Tournaments::player_refused(const Player& player, const Refusal& refusal) {
  for (const Number number : player.tournaments)
    directors_.at(number).player_refused(player.id.number, refusal);
}

void Tournaments::restart_grace() {
  for (auto& [number, director] : directors_) director.restart_grace();
}

void Tournaments::expire_unstarted(std::int64_t before_unix_ms) {
  for (auto& [number, director] : directors_) {
    const Tournament& tournament = director.tournament();
    if (tournament.status() == TournamentStatus::open && tournament.origin().unix_ms < before_unix_ms) {
      director.finish();
    }
  }
}

bool Tournaments::settle() {
  if (unsettled_.empty()) return false;
  for (const Number number : std::exchange(unsettled_, {})) {
    const auto found = directors_.find(number);
    if (found == directors_.end()) continue;
    found->second.settle();
    if (found->second.is_done()) directors_.erase(found);
  }
  return true;
}

}  // namespace inarow
