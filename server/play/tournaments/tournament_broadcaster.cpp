#include "server/play/tournaments/tournament_broadcaster.hpp"

#include <algorithm>

#include "server/play/tournaments/describe.hpp"

namespace inarow {
namespace {

constexpr Duration broadcast_interval = Millis(300);
// All tournaments together get 50 MB a second.
constexpr std::chrono::nanoseconds time_for_a_byte(20);

bool sees_codes(const LiveTournament& tournament, ConnectionId connection) {
  return !tournament.state.origin().roster.empty() &&
         std::ranges::count(tournament.host->connections, connection) > 0;
}

}  // namespace

void TournamentBroadcaster::tell_changes(LiveTournament& tournament) {
  broadcast_if_due(tournament, std::nullopt);
  if (tournament.broadcast_due_at) tournament.alarm.ring_by(*tournament.broadcast_due_at);
}

void TournamentBroadcaster::answer(LiveTournament& tournament, ConnectionId asker) {
  broadcast_if_due(tournament, asker);
  const auto description = describe(tournament, now_.instant);
  commits_.send(
      asker, commits_.copy(sees_codes(tournament, asker) ? description->json_with_codes : description->json));
}

void TournamentBroadcaster::tell(LiveTournament& tournament, std::span<const ConnectionId> connections) {
  if (connections.empty()) return;
  const auto description = describe(tournament, now_.instant);
  const auto share = [&](const std::string& json) {
    return commits_.share({tournament.number(), {description, &json}});
  };
  const Outbox::Text for_anyone = share(description->json);
  for (const ConnectionId connection : connections) {
    commits_.send(connection,
                  sees_codes(tournament, connection) ? share(description->json_with_codes) : for_anyone);
  }
}

void TournamentBroadcaster::tell_outsider(LiveTournament& tournament, const Player& player) {
  if (!tournament.involves(player.number())) tell(tournament, player.connections);
}

void TournamentBroadcaster::finished(const LiveTournament& tournament) {
  subscriptions_.mark_finished(tournament.number());
}

void TournamentBroadcaster::broadcast_if_due(LiveTournament& tournament, std::optional<ConnectionId> except) {
  if (!tournament.has_untold_changes) return;
  if (!tournament.broadcast_due_at) {
    tournament.broadcast_due_at =
        std::max(tournament.no_broadcast_before, now_.instant + take_turn(tournament.broadcast_cost));
  }
  if (now_.instant < *tournament.broadcast_due_at && !tournament.state.is_finished()) return;

  std::vector<ConnectionId> audience = audience_of(tournament);
  std::erase(audience, except);
  tell(tournament, audience);

  tournament.has_untold_changes = false;
  tournament.broadcast_due_at.reset();
  const auto bytes =
      audience.empty() ? 0 : std::ssize(audience) * std::ssize(describe(tournament, now_.instant)->json);
  tournament.broadcast_cost = bytes * time_for_a_byte;
  tournament.no_broadcast_before = now_.instant + std::max(broadcast_interval, tournament.broadcast_cost);
}

// Broadcasts queue for the rate. But none waits longer than an equal share of it would take, so a small
// tournament hardly notices the large ones.
Millis TournamentBroadcaster::take_turn(Duration cost) {
  queue_ends_at_ = std::max(queue_ends_at_, now_.instant);
  const Duration wait = std::min(queue_ends_at_ - now_.instant, cost * sharers_);
  queue_ends_at_ += cost;
  return std::chrono::floor<Millis>(wait);
}

std::vector<ConnectionId> TournamentBroadcaster::audience_of(const LiveTournament& tournament) const {
  std::vector<ConnectionId> audience = tournament.host->connections;
  for (const LiveEntrant& entrant : tournament.entrants) {
    if (entrant.player != tournament.host)
      std::ranges::copy(entrant.player->connections, std::back_inserter(audience));
  }
  for (const Subscriber& watcher : subscriptions_.subscribers_of(tournament.number())) {
    if (!tournament.involves(watcher.player)) audience.push_back(watcher.connection);
  }
  return audience;
}

}  // namespace inarow
