#include "server/play/tournaments/tournament_broadcaster.hpp"

namespace inarow {
namespace {

constexpr Millis broadcast_interval(300);

}  // namespace

void TournamentBroadcaster::tell_changes(LiveTournament& tournament) {
  if (broadcast_is_due(tournament)) broadcast(tournament);
  if (tournament.has_untold_changes) tournament.alarm.ring_by(tournament.next_broadcast_at);
}

void TournamentBroadcaster::answer(LiveTournament& tournament, Subscriber asker) {
  if (!broadcast_is_due(tournament)) return commits_.tell(asker.connection, tournament.describe());
  const Outbox::Text text = broadcast(tournament);
  const bool has_heard = tournament.involves(asker.player) ||
                         subscriptions_.is_subscribed(asker.connection, tournament.number());
  if (!has_heard) commits_.send(asker.connection, text);
}

void TournamentBroadcaster::tell(const LiveTournament& tournament,
                                 std::span<const ConnectionId> connections) {
  if (!connections.empty()) commits_.send(connections, commits_.encode(tournament.describe()));
}

void TournamentBroadcaster::finished(LiveTournament& tournament) {
  tournament.next_broadcast_at = {};
  subscriptions_.mark_finished(tournament.number());
}

bool TournamentBroadcaster::broadcast_is_due(const LiveTournament& tournament) const {
  return tournament.has_untold_changes && now_.instant >= tournament.next_broadcast_at;
}

Outbox::Text TournamentBroadcaster::broadcast(LiveTournament& tournament) {
  tournament.has_untold_changes = false;
  tournament.next_broadcast_at = now_.instant + broadcast_interval;

  const Outbox::Text text = commits_.encode(tournament.describe());
  commits_.send(tournament.host->connections, text);
  for (const auto& [number, entrant] : tournament.entrants) {
    if (entrant.player != tournament.host) commits_.send(entrant.player->connections, text);
  }
  const auto is_involved = [&](PlayerNumber player) { return tournament.involves(player); };
  subscriptions_.publish(tournament.number(), text, is_involved);
  return text;
}

}  // namespace inarow
