#include "server/store/sqlite/tournaments.hpp"

namespace inarow::sqlite {

void TournamentWriter::add_tournament(TournamentId id, const std::string& title) {
  connection_.run("INSERT INTO tournaments (number, secret, name) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                  id.number, id.secret, title);
  connection_.run("UPDATE counters SET last_tournament = max(last_tournament, ?)", id.number);
}

void TournamentWriter::set_title(TournamentNumber tournament, const std::string& title) {
  connection_.run("UPDATE tournaments SET name = ? WHERE number = ?", title, tournament);
}

void TournamentWriter::set_end(TournamentNumber tournament, std::optional<std::int64_t> unix_ms) {
  connection_.run("UPDATE tournaments SET finished_at = ? WHERE number = ?", unix_ms, tournament);
}

void TournamentWriter::set_entry(TournamentNumber tournament, int sequence, const std::string& bytes) {
  connection_.run("REPLACE INTO tournament_events (tournament, sequence, entry) VALUES (?, ?, ?)", tournament,
                  sequence, Blob{bytes});
}

void TournamentWriter::add_player(TournamentNumber tournament, PlayerNumber player) {
  connection_.run("INSERT OR IGNORE INTO tournament_players (player, tournament) VALUES (?, ?)", player,
                  tournament);
}

void TournamentWriter::name_entrant(TournamentNumber tournament, PlayerNumber player,
                                    const std::optional<std::string>& name) {
  connection_.run("REPLACE INTO tournament_players (player, tournament, name) VALUES (?, ?, ?)", player,
                  tournament, name);
}

void TournamentWriter::set_roster_line(TournamentNumber tournament, int number,
                                       const event::RosterLine& line) {
  connection_.run("REPLACE INTO rosters (tournament, line, name, code) VALUES (?, ?, ?, ?)", tournament,
                  number, line.name, line.code);
}

void TournamentWriter::set_roster_code(TournamentNumber tournament, int line, const std::string& code) {
  connection_.run("UPDATE rosters SET code = ? WHERE tournament = ? AND line = ?", code, tournament, line);
}

void TournamentWriter::name_whole_roster(TournamentNumber tournament, const std::string& name) {
  connection_.run("UPDATE rosters SET name = ? WHERE tournament = ?", name, tournament);
}

void TournamentWriter::add_forfeits(const tables::ForfeitRow& row) {
  connection_.run(
      "REPLACE INTO forfeits (first_game, games, secret, tournament, sequence) VALUES (?, ?, ?, ?, ?)",
      row.first_game.number, row.games, row.first_game.secret, row.tournament, row.sequence);
  connection_.run("UPDATE counters SET last_game = max(last_game, ?)",
                  value_of(row.first_game.number) + row.games - 1);
}

void write_tournament_change(Connection& connection, const TournamentChange& change) {
  if (std::holds_alternative<event::Announced>(change.event) ||
      connection.integer("SELECT 1 FROM tournaments WHERE number = ?", change.number)) {
    TournamentWriter(connection).write_change(change);
  }
}

}  // namespace inarow::sqlite
