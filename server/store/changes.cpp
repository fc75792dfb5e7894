#include "server/store/changes.hpp"

#include <openssl/sha.h>

#include <map>

#include "server/store/event_codec.hpp"

namespace inarow {
namespace {

// Just under the most that SQLite keeps in a row of `log_parts` without an overflow page.
constexpr std::size_t part_bytes = 900;

void write_player(Database& database, const PlayerChange& change) {
  const StoredPlayer& player = change.player;
  const std::string hash = change.token ? token_hash(*change.token) : "";
  database.run(
      "INSERT INTO players (number, secret, token_sha256, name, bot) VALUES (?, ?, ?, ?, ?)"
      " ON CONFLICT (number) DO UPDATE SET name = excluded.name WHERE name != excluded.name",
      player.id.number, player.id.secret, change.token ? std::optional(Blob{hash}) : std::nullopt,
      player.name, player.bot);
  for (const auto& [rules, rating, unix_ms] : player.ratings) {
    database.run("REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", player.id.number, rules.size,
                 rules.k, rules.rule, rating.value, rating.deviation, rating.volatility, rating.games);
  }
}

void write_tournament_event(Database& database, const TournamentChange& change) {
  std::string bytes;
  append_event(bytes, change.event);
  database.run("REPLACE INTO tournament_events VALUES (?, ?, ?)", change.number, change.sequence,
               Blob{bytes});
  if (const auto* announced = std::get_if<event::Announced>(&change.event)) {
    database.run("REPLACE INTO tournaments VALUES (?, ?, 0)", change.number, announced->id.secret);
  }
  const auto* changed = std::get_if<event::StatusChanged>(&change.event);
  if (changed != nullptr && changed->status == TournamentStatus::finished) {
    database.run("UPDATE tournaments SET finished = 1 WHERE number = ?", change.number);
  }
}

// A row of `games`: the log, and what queries need to know of it.
struct GameRow {
  std::int64_t secret = 0;
  Status status = Status::waiting;
  BySide<std::optional<PlayerNumber>> seats;
  BySide<std::optional<std::int64_t>> previous;
  std::optional<std::int64_t> idle_since;
  std::int64_t parts = 0;
  std::string log;
};

class Filing {
 public:
  explicit Filing(Database& database) : database_(database) {}

  void add(const GameChange& change) {
    const auto* created = std::get_if<event::Created>(&change.event);
    const auto [entry, is_new] = games_.try_emplace(change.number);
    GameRow& row = entry->second;
    if (is_new && created == nullptr) row = read(change.number);
    if (row.log.size() > part_bytes) {
      database_.run("INSERT INTO log_parts VALUES (?, ?, ?)", change.number, row.parts++, Blob{row.log});
      row.log.clear();
    }
    append_event(row.log, change.event);

    if (created != nullptr) {
      row.secret = created->id.secret;
      row.seats = created->seats;
      if (!is_supervised(created->kind)) row.idle_since = created->unix_ms;
      if (row.seats.x && row.seats.o) start(change.number, row);
    } else if (const auto* joined = std::get_if<event::Joined>(&change.event)) {
      row.seats[row.seats.x ? Side::o : Side::x] = joined->player;
      row.idle_since = joined->unix_ms;
      start(change.number, row);
    } else if (const auto* moved = std::get_if<event::Moved>(&change.event)) {
      if (row.idle_since) row.idle_since = moved->unix_ms;
    } else if (std::holds_alternative<event::Ended>(change.event)) {
      row.status = Status::over;
      row.idle_since.reset();
    }
  }

  void write() {
    for (const auto& [number, row] : games_) {
      database_.run("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", number, row.secret,
                    row.status, row.seats.x, row.seats.o, row.previous.x, row.previous.o, row.idle_since,
                    row.parts, Blob{row.log});
    }
    for (const auto& [player, game] : latest_games_) {
      database_.run("REPLACE INTO latest_games VALUES (?, ?)", player, game);
    }
  }

 private:
  GameRow read(GameNumber game) {
    Rows rows = database_.query(
        "SELECT secret, status, x, o, x_previous, o_previous, idle_since, parts, log FROM games WHERE number "
        "= ?",
        game);
    if (!rows.next()) throw std::runtime_error("the journal names a game that is missing");
    return {rows.integer(0),
            static_cast<Status>(rows.integer(1)),
            {rows.number_or_null<PlayerNumber>(2), rows.number_or_null<PlayerNumber>(3)},
            {rows.integer_or_null(4), rows.integer_or_null(5)},
            rows.integer_or_null(6),
            rows.integer(7),
            std::string(rows.bytes(8))};
  }

  void start(GameNumber game, GameRow& row) {
    row.status = Status::playing;
    for (const Side side : sides) {
      const PlayerNumber player = row.seats[side].value_or(PlayerNumber{});
      const auto [latest, is_new] = latest_games_.try_emplace(player);
      row.previous[side] = is_new
                               ? database_.integer("SELECT game FROM latest_games WHERE player = ?", player)
                               : latest->second;
      latest->second = value_of(game);
    }
  }

  Database& database_;
  std::map<GameNumber, GameRow> games_;
  std::map<PlayerNumber, std::int64_t> latest_games_;
};

}  // namespace

std::string token_hash(std::string_view token) {
  std::string hash(SHA256_DIGEST_LENGTH, '\0');
  SHA256(reinterpret_cast<const unsigned char*>(token.data()), token.size(),
         reinterpret_cast<unsigned char*>(hash.data()));
  return hash;
}

void write_batch(Database& database, const Batch& batch, std::int64_t journal_row) {
  for (const auto& change : batch.players) write_player(database, change);
  for (const auto& change : batch.tournaments) write_tournament_event(database, change);
  if (batch.games.empty()) return;
  std::string bytes;
  for (const auto& change : batch.games) append_change(bytes, change);
  database.run("REPLACE INTO journal VALUES (?, ?)", journal_row, Blob{bytes});
}

void read_journal(Database& database, const std::function<void(GameChange)>& visit) {
  for (Rows rows = database.query("SELECT changes FROM journal ORDER BY batch"); rows.next();) {
    for (std::string_view bytes = rows.bytes(0); !bytes.empty();) visit(take_change(bytes));
  }
}

void file_journal(Database& database) {
  if (!database.integer("SELECT batch FROM journal LIMIT 1")) return;
  Filing filing(database);
  read_journal(database, [&](const GameChange& change) { filing.add(change); });
  filing.write();
  database.run("DELETE FROM journal");
}

}  // namespace inarow
