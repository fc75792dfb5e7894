#include "server/store/sqlite/tournaments.hpp"

#include <algorithm>
#include <limits>

#include "server/store/records/codes.hpp"
#include "server/store/records/encoding.hpp"
#include "server/store/records/from_records.hpp"
#include "server/store/records/to_records.hpp"
#include "server/store/sqlite/forfeits.hpp"
#include "server/store/sqlite/tournament_names.hpp"

namespace inarow::sqlite {
namespace {

void add_player(Connection& connection, TournamentNumber tournament, std::int64_t player) {
  connection.run("INSERT OR IGNORE INTO tournament_players (player, tournament) VALUES (?, ?)", player,
                 tournament);
}

}  // namespace

void write_tournament_change(Connection& connection, const TournamentChange& change) {
  if (const auto* announced = std::get_if<event::Announced>(&change.event)) {
    add_tournament(connection, announced->id, announced->name);
  } else if (!connection.integer("SELECT 1 FROM tournaments WHERE number = ?", change.number)) {
    return;
  }
  write_tournament_entry(connection, change.number, stored::to_entry(change));
  write_names(connection, change.number, change.event);
}

void add_tournament(Connection& connection, TournamentId id, const std::string& name) {
  connection.run("INSERT INTO tournaments (number, secret, name) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                 id.number, id.secret, name);
  connection.run("UPDATE counters SET last_tournament = max(last_tournament, ?)", id.number);
}

void write_tournament_entry(Connection& connection, TournamentNumber tournament,
                            const stored::TournamentEntry& entry) {
  connection.run("REPLACE INTO tournament_events (tournament, sequence, entry) VALUES (?, ?, ?)", tournament,
                 entry.sequence, Blob{stored::encode(entry)});
  const auto* announced = std::get_if<stored::Announced>(&entry.record);
  const auto* entered = std::get_if<stored::Entered>(&entry.record);
  const auto* changed = std::get_if<stored::StatusChanged>(&entry.record);
  const auto* forfeited = std::get_if<stored::Forfeited>(&entry.record);
  if (announced != nullptr) add_player(connection, tournament, announced->host);
  if (entered != nullptr) add_player(connection, tournament, entered->player);
  if (forfeited != nullptr) add_forfeits(connection, tournament, entry.sequence, *forfeited);
  if (changed != nullptr && changed->status == stored::code_of(TournamentStatus::finished)) {
    connection.run("UPDATE tournaments SET finished_at = ? WHERE number = ?", entry.unix_ms, tournament);
  }
}

bool tournament_exists(Connection& connection, TournamentId id) {
  return connection.integer("SELECT secret FROM tournaments WHERE number = ?", id.number) == id.secret;
}

TournamentLog read_tournament_log(Connection& connection, TournamentNumber tournament) {
  // Far above any real length, but a damaged number must not ask for all the memory there is.
  constexpr std::int64_t most_reserved = 100'000;
  const auto last =
      connection.integer("SELECT max(sequence) FROM tournament_events WHERE tournament = ?", tournament);
  if (!last) throw stored::Damaged("a stored tournament has lost its beginning");
  TournamentLog log;
  log.reserve(std::clamp<std::int64_t>(*last, 0, most_reserved) + 1);
  Rows rows = connection.query("SELECT entry FROM tournament_events WHERE tournament = ? ORDER BY sequence",
                               tournament);
  while (rows.next()) stored::append_event(log, stored::decode_tournament_entry(rows.bytes(0)));
  restore_names(connection, tournament, log);

  Rows row = connection.query("SELECT name FROM tournaments WHERE number = ?", tournament);
  if (!row.next()) throw stored::Damaged("a stored tournament has lost its name");
  std::get<event::Announced>(log.at(0)).name = row.bytes(0);
  return log;
}

TournamentEvent read_tournament_event(Connection& connection, TournamentNumber tournament,
                                      std::int64_t sequence) {
  Rows rows = connection.query("SELECT entry FROM tournament_events WHERE tournament = ? AND sequence = ?",
                               tournament, sequence);
  if (!rows.next()) throw stored::Damaged("a stored tournament has lost an event");
  return stored::to_event(stored::decode_tournament_entry(rows.bytes(0)));
}

event::Announced read_announcement(Connection& connection, TournamentNumber tournament) {
  TournamentEvent first = read_tournament_event(connection, tournament, 0);
  auto* announced = std::get_if<event::Announced>(&first);
  if (announced == nullptr) throw stored::Damaged("a stored tournament has lost its beginning");
  return std::move(*announced);
}

message::TournamentList list_tournaments(Connection& connection, ReadFailures& failures,
                                         const TournamentListQuery& query) {
  constexpr int page_size = 50;
  message::TournamentList list;
  Rows rows = connection.query(
      "SELECT number, secret, tournaments.name, finished_at IS NOT NULL FROM tournament_players"
      " JOIN tournaments ON number = tournament WHERE player = ? AND tournament < ? ORDER BY tournament DESC",
      query.player, query.before.value_or(TournamentNumber{std::numeric_limits<std::int64_t>::max()}));
  TournamentId id;
  for (int count = 0; rows.next(); ++count) {
    if (count == page_size) {
      list.next = id;
      break;
    }
    id = {rows.integer<TournamentNumber>(0), rows.integer(1)};
    failures.unless_damaged("tournament", value_of(id.number), [&] {
      const event::Announced announced = read_announcement(connection, id.number);
      list.tournaments.push_back(
          {.tournament = id,
           .name = std::string(rows.bytes(2)),
           .status = rows.integer<bool>(3) ? TournamentStatus::finished : TournamentStatus::open,
           .hosted = announced.host == query.player,
           .created_at = announced.unix_ms});
    });
  }
  return list;
}

}  // namespace inarow::sqlite
