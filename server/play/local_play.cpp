#include "server/play/local_play.hpp"

#include <utility>

namespace inarow {

void LocalPlay::connect(ConnectionId connection, const IpAddress& address) {
  service_.connect(connection, address);
}

bool LocalPlay::receive(ConnectionId connection, std::string_view text, Moment now) {
  return service_.receive(connection, text, now);
}

void LocalPlay::disconnect(ConnectionId connection, Moment now) { service_.disconnect(connection, now); }

bool LocalPlay::has_said_hello(ConnectionId connection) const { return service_.has_said_hello(connection); }

void LocalPlay::flush(Moment now) {
  if (!has_stopped_) service_.flush(now);
}

std::optional<Instant> LocalPlay::next_wake() const {
  return has_stopped_ ? std::nullopt : service_.next_wake();
}

Health LocalPlay::health() const { return service_.is_healthy() ? Health::ready : Health::failing; }

void LocalPlay::ask(Question question, Answer<Findings> answer) {
  std::visit([&](auto& kind) { find(std::move(kind), answer); }, question);
}

void LocalPlay::find(const LiveQuestion& question, const Answer<Findings>& answer) {
  Findings found;
  for (const PlayerNumber player : question.players) {
    found.players.push_back(
        {service_.is_online(player), question.with_addresses ? service_.address_of(player) : std::nullopt});
  }
  for (const StoredPosition& position : question.positions)
    found.times.push_back(service_.times_of(position));
  if (question.live_games > 0) found.live_games = service_.live_games(question.live_games);
  if (question.with_addresses) {
    for (const AddressRange& range : service_.banned_addresses())
      found.banned_addresses.push_back(range.text());
  }
  answer(std::move(found));
}

void LocalPlay::find(TournamentQuestion question, const Answer<Findings>& answer) {
  if (!service_.storage_works()) return answer(std::nullopt);
  service_.read_tournament(question.tournament, [answer, question](const TournamentReading& reading) {
    if (reading.failed) return answer(std::nullopt);
    if (!reading.description) return answer(Findings{});
    const TournamentDescription& description = *reading.description;
    answer(Findings{.tournament =
                        question.as_csv ? standings_csv(description.message.standings) : description.json});
  });
}

void LocalPlay::find(OwnerAct act, const Answer<Findings>& answer) {
  const auto done = [answer](const Refused& refusal) { answer(Findings{.refusal = refusal}); };
  service_.act_for_owner(std::move(act), done, clock_());
}

}  // namespace inarow
