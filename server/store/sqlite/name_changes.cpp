#include "server/store/sqlite/name_changes.hpp"

#include "server/store/sqlite/reader.hpp"
#include "server/store/sqlite/tournaments.hpp"

namespace inarow::sqlite {
namespace {

// Those whose title or roster may hold the name.
std::vector<TournamentNumber> suspect_tournaments(Connection& connection, const NameChange& change) {
  std::vector<TournamentNumber> numbers;
  Rows rows = connection.query(
      "SELECT number, tournaments.name, EXISTS (SELECT 1 FROM rosters WHERE tournament = number)"
      " FROM tournament_players JOIN tournaments ON number = tournament WHERE player = ?",
      change.player);
  while (rows.next()) {
    if (rows.integer<bool>(2) || change.erases_part_of(rows.bytes(1)))
      numbers.push_back(rows.integer<TournamentNumber>(0));
  }
  return numbers;
}

}  // namespace

void write_name_change(Connection& connection, const NameChange& change) {
  connection.run(
      "UPDATE tournament_players AS entry SET name = ? WHERE player = ? AND name IS NOT NULL"
      " AND (? OR NOT EXISTS (SELECT 1 FROM rosters WHERE tournament = entry.tournament))",
      change.name, change.player, change.erased_name.has_value());
  if (!change.erased_name) return;
  Reader reader(connection);
  for (const TournamentNumber tournament : suspect_tournaments(connection, change))
    TournamentWriter(connection).erase_name(reader, tournament, change);
}

}  // namespace inarow::sqlite
