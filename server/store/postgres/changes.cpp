#include "server/store/postgres/changes.hpp"

#include <set>
#include <utility>

#include "server/store/postgres/reader.hpp"
#include "server/store/records/encoding.hpp"
#include "server/store/records/to_records.hpp"

namespace inarow::postgres {
namespace {

// Those whose title or roster may hold the name.
std::vector<TournamentNumber> suspect_tournaments(Connection& connection, const NameChange& change) {
  std::vector<TournamentNumber> numbers;
  const Table rows = connection.query(
      "SELECT tournament, (SELECT name FROM tournaments WHERE number = entry.tournament),"
      " EXISTS (SELECT FROM rosters WHERE tournament = entry.tournament LIMIT 1 OFFSET 0)"
      " FROM tournament_players AS entry WHERE player = $1",
      change.player);
  for (const Row row : rows) {
    if (row.integer<bool>(2) || change.erases_part_of(row.bytes(1)))
      numbers.push_back(row.integer<TournamentNumber>(0));
  }
  return numbers;
}

}  // namespace

JsonRows& Changes::add(std::string_view kind) {
  rows_.begin_row();
  return rows_.set("kind", kind);
}

std::optional<JsonRows> Changes::take() {
  return rows_.empty() ? std::nullopt : std::optional(std::exchange(rows_, {}));
}

void Changes::add_batch(const Batch& batch) {
  for (const PlayerChange& change : batch.players) add_player_change(change);
  for (const TournamentChange& change : batch.tournaments) write_change(change);
  for (const AddressBan& ban : batch.address_bans)
    add(ban.banned ? "ban" : "unban").set("range", ban.range.text());

  // A list needs a new game's variant to have a number, and its reader cannot give one.
  std::set<stored::Variant> variants;
  for (const GameChange& change : batch.games) {
    if (const auto* created = std::get_if<event::Created>(&change.event))
      variants.insert(stored::to_record(created->settings.rules));
  }
  for (const stored::Variant& variant : variants) set_variant(add("variant"), variant);
}

void Changes::add_player_change(const PlayerChange& change) {
  const StoredPlayer& player = change.player;
  add("player").set("player", player.id.number).set("secret", player.id.secret).set("name", player.name);
  rows_.set("bot", player.bot).set("takes_challenges", player.takes_challenges);
  rows_.set("name_locked", player.name_locked).set("banned", player.banned).set("erased", player.erased);
  if (change.token) rows_.set("bytes", Bytes{stored::token_hash(*change.token)});
  if (change.changes_rankings) add("rankings");
  for (const auto& [variant, rating, unix_ms] : player.ratings) {
    add("rating").set("player", player.id.number).set("bot", player.bot).set("unix_ms", unix_ms);
    rows_.set("rating", rating.value).set("deviation", rating.deviation);
    rows_.set("volatility", rating.volatility).set("games", rating.games);
    set_variant(rows_, stored::to_record(variant));
  }
}

void Changes::add_name_change(const NameChange& change) {
  add("rename").set("player", change.player).set("name", change.name);
  rows_.set("erased", change.erased_name.has_value());
}

void Changes::add_tournament(TournamentId id, const std::string& title) {
  add("tournament", id.number).set("secret", id.secret).set("name", title);
}

void Changes::set_title(TournamentNumber tournament, const std::string& title) {
  add("title", tournament).set("name", title);
}

void Changes::set_end(TournamentNumber tournament, std::optional<std::int64_t> unix_ms) {
  add("end", tournament).set("unix_ms", unix_ms);
}

void Changes::set_entry(TournamentNumber tournament, int sequence, const std::string& bytes) {
  add("entry", tournament).set("sequence", sequence).set("bytes", Bytes{bytes});
}

void Changes::add_player(TournamentNumber tournament, PlayerNumber player) {
  add("member", tournament).set("player", player);
}

void Changes::name_entrant(TournamentNumber tournament, PlayerNumber player,
                           const std::optional<std::string>& name) {
  add("entrant name", tournament).set("player", player).set("name", name);
}

void Changes::set_roster_line(TournamentNumber tournament, int number, const event::RosterLine& line) {
  add("roster line", tournament).set("line", number).set("name", line.name).set("code", line.code);
}

void Changes::set_roster_code(TournamentNumber tournament, int line, const std::string& code) {
  add("roster code", tournament).set("line", line).set("code", code);
}

void Changes::name_whole_roster(TournamentNumber tournament, const std::string& name) {
  add("roster names", tournament).set("name", name);
}

void Changes::add_forfeits(const tables::ForfeitRow& row) {
  add("forfeits", row.tournament).set("sequence", row.sequence).set("games", row.games);
  rows_.set("first_game", row.first_game.number).set("secret", row.first_game.secret);
}

std::optional<std::string> journal_row(const Batch& batch) {
  if (batch.games.empty()) return std::nullopt;
  std::vector<stored::JournalEntry> entries;
  entries.reserve(batch.games.size());
  for (const GameChange& change : batch.games)
    entries.push_back({value_of(change.number), stored::to_entry(change)});
  return stored::encode(entries);
}

void write_with_erasures(Connection& connection, const Batch& batch) {
  Changes changes;
  const auto apply = [&](const std::optional<std::string>& game_events) {
    connection.query("SELECT apply_changes($1, $2)", bytes_or_null(game_events), changes.take());
  };
  changes.add_batch(batch);
  for (const NameChange& change : batch.names) {
    changes.add_name_change(change);
    if (!change.erased_name) continue;
    apply(std::nullopt);
    const std::vector<TournamentNumber> suspects = suspect_tournaments(connection, change);
    Reader reader(connection);
    reader.expect_tournaments(suspects);
    for (const TournamentNumber tournament : suspects) changes.erase_name(reader, tournament, change);
  }
  apply(journal_row(batch));
}

}  // namespace inarow::postgres
