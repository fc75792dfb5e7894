#include "server/store/sqlite/loads.hpp"

#include <spdlog/spdlog.h>
#include <sqlite3.h>

#include "server/play/rooms/room_state.hpp"
#include "server/play/tournaments/tournament_state.hpp"
#include "server/store/replay.hpp"
#include "server/store/sqlite/counters.hpp"
#include "server/store/sqlite/game_rows.hpp"
#include "server/store/sqlite/players.hpp"
#include "server/store/sqlite/tournaments.hpp"

namespace inarow::sqlite {
namespace {

// A backlog of expired games is worked off over several sweeps.
constexpr int max_idle_games = 1000;

enum class OnDamage : std::uint8_t { fail, skip };

class Loader {
 public:
  Loader(Connection& connection, OnDamage on_damage) : connection_(connection), on_damage_(on_damage) {}

  Loaded take() { return std::move(loaded_); }

  void add_login(const std::string& token) {
    const auto player = find_player(connection_, token);
    if (!player) return;
    loaded_.logins[token] = *player;
    add_player(*player);
    add_games("SELECT number FROM games WHERE status < 2 AND x = ?", *player);
    add_games("SELECT number FROM games WHERE status < 2 AND o = ?", *player);
  }

  // `sql` selects the games' numbers.
  template <class... Value>
  void add_games(const char* sql, const Value&... values) {
    for (Rows rows = connection_.query(sql, values...); rows.next();) add_game(rows.integer<GameNumber>(0));
  }

  // Given a secret, only if it is the game's.
  void add_game(GameNumber number, std::optional<std::int64_t> secret = std::nullopt) {
    if (loaded_.games.contains(number)) return;
    unless_damaged("game", value_of(number), [&] {
      const auto row = read_game_row(connection_, number);
      if (!row || (secret && *secret != row->id.secret)) return;
      GameLog log = read_game_log(connection_, *row);
      const RoomState room = replay_stored<RoomState>(log);
      for (const Side side : sides) {
        if (const auto player = room.seat(side)) add_player(*player);
      }
      loaded_.games[number] = std::move(log);
    });
  }

  void add_tournament(TournamentNumber number) {
    if (loaded_.tournaments.contains(number)) return;
    unless_damaged("tournament", value_of(number), [&] {
      TournamentLog log = read_tournament_log(connection_, number);
      replay_stored<TournamentState>(log);
      for (const TournamentEvent& event : log) {
        if (const auto* announced = std::get_if<event::Announced>(&event)) add_player(announced->host);
        if (const auto* entered = std::get_if<event::Entered>(&event)) add_player(entered->player);
      }
      loaded_.tournaments[number] = std::move(log);
    });
  }

 private:
  void add_player(PlayerNumber number) {
    if (loaded_.players.contains(number)) return;
    StoredPlayer player = read_player(connection_, number);
    player.ratings = read_ratings(connection_, number);
    loaded_.players[number] = std::move(player);
  }

  void unless_damaged(std::string_view kind, std::int64_t number, const std::function<void()>& read) const {
    if (on_damage_ == OnDamage::fail) return read();
    const auto skip = [&](const std::exception& error) {
      spdlog::error("{} number {} cannot be read: {}", kind, number, error.what());
    };
    try {
      read();
    } catch (const stored::Damaged& error) {
      skip(error);
    } catch (const SQLite::Exception& error) {
      if (error.getErrorCode() != SQLITE_CORRUPT) throw;
      skip(error);
    }
  }

  Connection& connection_;
  OnDamage on_damage_;
  Loaded loaded_;
};

}  // namespace

Recovered load_unfinished(Connection& connection) {
  Loader loader(connection, OnDamage::fail);
  loader.add_games("SELECT number FROM games INDEXED BY games_unfinished_as_x WHERE status < 2");
  for (Rows rows = connection.query("SELECT number FROM tournaments WHERE finished_at IS NULL");
       rows.next();) {
    loader.add_tournament(rows.integer<TournamentNumber>(0));
  }
  // Games name their players for ever, so no player's row is deleted.
  const PlayerNumber last_player{connection.integer("SELECT max(number) FROM players").value_or(0)};
  const Counters counters = read_counters(connection);
  return {loader.take(), last_player, counters.last_game, counters.last_tournament};
}

Loaded load_wanted(Connection& connection, const Wanted& wanted) {
  Loader loader(connection, OnDamage::skip);
  for (const std::string& token : wanted.logins) loader.add_login(token);
  for (const GameId id : wanted.games) loader.add_game(id.number, id.secret);
  for (const TournamentId id : wanted.tournaments) {
    if (tournament_exists(connection, id)) loader.add_tournament(id.number);
  }
  if (wanted.idle_before_unix_ms) {
    loader.add_games(
        "SELECT number FROM games INDEXED BY games_idle WHERE status < 2 AND expires AND active_at < ? LIMIT "
        "?",
        *wanted.idle_before_unix_ms, max_idle_games);
  }
  return loader.take();
}

}  // namespace inarow::sqlite
