#include "server/store/loads.hpp"

#include <spdlog/spdlog.h>
#include <sqlite3.h>

#include "server/play/rooms/room_state.hpp"
#include "server/store/changes.hpp"
#include "server/store/event_codec.hpp"

namespace inarow {
namespace {

// A backlog of expired games is worked off over several sweeps.
constexpr int max_idle_games = 1000;

class Loader {
 public:
  Loader(Database& database, bool skips_damage) : database_(database), skips_damage_(skips_damage) {}

  Loaded loaded;

  void player(PlayerNumber number) {
    if (loaded.players.contains(number)) return;
    StoredPlayer& player = loaded.players[number] = read_player(database_, number);
    Rows rows = database_.query(
        "SELECT size, k, rule, rating, deviation, volatility, games FROM ratings WHERE player = ?", number);
    const auto small = [&](int column) { return static_cast<int>(rows.integer(column)); };
    while (rows.next()) {
      player.ratings.push_back({{small(0), small(1), static_cast<Rule>(small(2))},
                                {rows.real(3), rows.real(4), rows.real(5), small(6)}});
    }
  }

  // `sql` selects number, x and o.
  template <class... Value>
  void games(const char* sql, const Value&... values) {
    for (Rows rows = database_.query(sql, values...); rows.next();) {
      const auto game = rows.number<GameNumber>(0);
      if (loaded.games.contains(game)) continue;
      unless_damaged("game", value_of(game), [&] {
        for (const int column : {1, 2}) {
          if (const auto seat = rows.number_or_null<PlayerNumber>(column)) player(*seat);
        }
        loaded.games[game] = read_game_log(database_, game);
      });
    }
  }

  void tournament(TournamentNumber number) {
    if (loaded.tournaments.contains(number)) return;
    unless_damaged("tournament", value_of(number),
                   [&] { loaded.tournaments[number] = tournament_log(number); });
  }

  void login(const std::string& token) {
    const auto number =
        database_.integer("SELECT number FROM players WHERE token_sha256 = ?", Blob{token_hash(token)});
    if (!number) return;
    loaded.logins[token] = PlayerNumber{*number};
    player(PlayerNumber{*number});
    games("SELECT number, x, o FROM games WHERE status < 2 AND x = ?", *number);
    games("SELECT number, x, o FROM games WHERE status < 2 AND o = ?", *number);
  }

  void unless_damaged(std::string_view kind, std::int64_t number, const std::function<void()>& read) const {
    try {
      read();
    } catch (const std::exception& error) {
      const auto* from_sqlite = dynamic_cast<const SQLite::Exception*>(&error);
      const bool may_pass = from_sqlite != nullptr && from_sqlite->getErrorCode() != SQLITE_CORRUPT;
      if (may_pass || !skips_damage_) throw;
      spdlog::error("{} number {} cannot be read: {}", kind, number, error.what());
    }
  }

 private:
  TournamentLog tournament_log(TournamentNumber number) {
    TournamentLog log;
    Rows rows =
        database_.query("SELECT event FROM tournament_events WHERE tournament = ? ORDER BY sequence", number);
    while (rows.next()) {
      std::string_view bytes = rows.bytes(0);
      const TournamentEvent& event = log.emplace_back(take_tournament_event(bytes));
      if (const auto* announced = std::get_if<event::Announced>(&event)) player(announced->host);
      if (const auto* entered = std::get_if<event::Entered>(&event)) player(entered->player);
    }
    if (log.empty() || !std::holds_alternative<event::Announced>(log.front())) {
      throw std::runtime_error("a stored tournament has lost its beginning");
    }
    return log;
  }

  Database& database_;
  bool skips_damage_;
};

}  // namespace

StoredPlayer read_player(Database& database, PlayerNumber number) {
  Rows rows = database.query("SELECT secret, name, bot FROM players WHERE number = ?", number);
  if (!rows.next()) throw std::runtime_error("a stored game names a player who is missing");
  return {{number, rows.integer(0)}, std::string(rows.bytes(1)), rows.integer(2) != 0};
}

GameLog read_game_log(Database& database, GameNumber game, std::span<const GameEvent> unfiled) {
  GameLog log;
  Rows rows = database.query(
      "SELECT part, log FROM log_parts WHERE game = ?1 UNION ALL "
      "SELECT parts, log FROM games WHERE number = ?1 ORDER BY 1",
      game);
  for (std::int64_t part = 0; rows.next(); ++part) {
    if (rows.integer(0) != part) throw std::runtime_error("a stored game has lost a part");
    for (std::string_view bytes = rows.bytes(1); !bytes.empty();) log.push_back(take_game_event(bytes));
  }
  log.insert(log.end(), unfiled.begin(), unfiled.end());
  const auto* created = log.empty() ? nullptr : std::get_if<event::Created>(&log.front());
  if (created == nullptr) throw std::runtime_error("a stored game has lost its beginning");
  created->settings.rules.validate();
  RoomState::replay(log);
  return log;
}

bool tournament_exists(Database& database, TournamentId id) {
  return database.integer("SELECT secret FROM tournaments WHERE number = ?", id.number) == id.secret;
}

Recovered recover(Database& database) {
  Loader loader(database, false);
  loader.games("SELECT number, x, o FROM games INDEXED BY games_unfinished WHERE status < 2");
  for (Rows rows = database.query("SELECT number FROM tournaments WHERE finished = 0"); rows.next();) {
    loader.tournament(rows.number<TournamentNumber>(0));
  }
  return {std::move(loader.loaded),
          PlayerNumber{database.integer("SELECT max(number) FROM players").value_or(0)},
          GameNumber{database.integer("SELECT max(number) FROM games").value_or(0)},
          TournamentNumber{database.integer("SELECT max(number) FROM tournaments").value_or(0)}};
}

Loaded load(Database& database, const Wanted& wanted) {
  Loader loader(database, true);
  for (const std::string& token : wanted.logins) loader.login(token);
  for (const GameId id : wanted.games) {
    loader.unless_damaged("game", value_of(id.number), [&] {
      loader.games("SELECT number, x, o FROM games WHERE number = ? AND secret = ?", id.number, id.secret);
    });
  }
  for (const TournamentId id : wanted.tournaments) {
    if (tournament_exists(database, id)) loader.tournament(id.number);
  }
  if (wanted.idle_before_unix_ms) {
    loader.games("SELECT number, x, o FROM games WHERE idle_since < ? LIMIT ?", *wanted.idle_before_unix_ms,
                 max_idle_games);
  }
  return std::move(loader.loaded);
}

}  // namespace inarow
