#include "server/store/sqlite/name_changes.hpp"

#include "server/play/tournaments/tournament_state.hpp"
#include "server/store/replay.hpp"
#include "server/store/sqlite/tournament_names.hpp"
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

// Only its log says who hosted it and whose each line was.
void erase_from_title_and_roster(Connection& connection, TournamentNumber tournament,
                                 const NameChange& change) {
  try {
    auto state = replay_stored<TournamentState>(read_tournament_log(connection, tournament));
    if (!state.replace_name(change)) return;
    connection.run("UPDATE tournaments SET name = ? WHERE number = ?", state.origin().name, tournament);
    write_names(connection, tournament, state.origin());
  } catch (const stored::Damaged&) {
    // Nobody can read this tournament, so it loses nothing with them.
    connection.run("UPDATE tournaments SET name = ? WHERE number = ?", std::string(NameChange::plain_title),
                   tournament);
    connection.run("UPDATE rosters SET name = ? WHERE tournament = ?", change.name, tournament);
  }
}

}  // namespace

void write_name_change(Connection& connection, const NameChange& change) {
  connection.run(
      "UPDATE tournament_players AS entry SET name = ? WHERE player = ? AND name IS NOT NULL"
      " AND (? OR NOT EXISTS (SELECT 1 FROM rosters WHERE tournament = entry.tournament))",
      change.name, change.player, change.erased_name.has_value());
  if (!change.erased_name) return;
  for (const TournamentNumber tournament : suspect_tournaments(connection, change))
    erase_from_title_and_roster(connection, tournament, change);
}

}  // namespace inarow::sqlite
