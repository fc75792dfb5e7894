#include "server/store/sqlite/forfeits.hpp"

#include "server/play/tournaments/forfeits.hpp"
#include "server/store/records/damaged.hpp"
#include "server/store/sqlite/tournament_names.hpp"
#include "server/store/sqlite/tournaments.hpp"

namespace inarow::sqlite {

void add_forfeits(Connection& connection, TournamentNumber tournament, int sequence,
                  const stored::Forfeited& forfeited) {
  std::int64_t games = 0;
  for (const stored::ForfeitedRun& run : forfeited.runs) games += run.games;
  if (games <= 0) return;
  const stored::Id& first = forfeited.first_game;
  connection.run(
      "REPLACE INTO forfeits (first_game, games, secret, tournament, sequence) VALUES (?, ?, ?, ?, ?)",
      first.number, games, first.secret, tournament, sequence);
  connection.run("UPDATE counters SET last_game = max(last_game, ?)", first.number + games - 1);
}

std::optional<GameLog> find_forfeited_log(Connection& connection, GameId id) {
  Rows rows = connection.query(
      "SELECT first_game, games, secret, tournament, sequence FROM forfeits"
      " WHERE first_game <= ? ORDER BY first_game DESC LIMIT 1",
      id.number);
  if (!rows.next()) return std::nullopt;
  const std::int64_t index = value_of(id.number) - rows.integer(0);
  if (index >= rows.integer(1) || id.secret != rows.integer(2)) return std::nullopt;

  const auto tournament = rows.integer<TournamentNumber>(3);
  const TournamentEvent event = read_tournament_event(connection, tournament, rows.integer(4));
  const auto* forfeited = std::get_if<event::Forfeited>(&event);
  if (forfeited == nullptr || forfeited->first_game != GameId{rows.integer<GameNumber>(0), id.secret} ||
      index >= count_games(*forfeited)) {
    throw stored::Damaged("a stored forfeit has lost its event");
  }
  GameLog log = forfeited_log(read_announcement(connection, tournament), *forfeited, static_cast<int>(index));
  restore_names(connection, std::get<event::Created>(log.front()));
  return log;
}

std::map<std::int64_t, std::int64_t> count_forfeits(Connection& connection, TournamentNumber tournament) {
  std::map<std::int64_t, std::int64_t> counts;
  Rows rows = connection.query("SELECT sequence, games FROM forfeits WHERE tournament = ?", tournament);
  while (rows.next()) counts[rows.integer(0)] = rows.integer(1);
  return counts;
}

}  // namespace inarow::sqlite
