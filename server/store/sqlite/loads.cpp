#include "server/store/sqlite/loads.hpp"

#include <fmt/core.h>

#include <set>

#include "server/play/players/player_card.hpp"
#include "server/store/sqlite/address_bans.hpp"
#include "server/store/sqlite/players.hpp"
#include "server/store/sqlite/standing_offers.hpp"
#include "server/store/sqlite/tournaments.hpp"

namespace inarow::sqlite {
namespace {

// Everyone's next commit waits for a page, which ends on reaching either.
constexpr std::size_t max_games_a_page = 100;
constexpr std::size_t max_events_a_page = 10'000;

constexpr int max_page_failures = 3;

std::set<GameNumber> unfinished_games_of(CurrentGames& games, PlayerNumber player) {
  std::set<GameNumber> numbers;
  Rows rows = games.connection().query(
      "SELECT number FROM games INDEXED BY games_unfinished_as_x WHERE status < 2 AND x = ?1 UNION ALL "
      "SELECT number FROM games INDEXED BY games_unfinished_as_o WHERE status < 2 AND o = ?1",
      player);
  while (rows.next()) numbers.insert(rows.integer<GameNumber>(0));
  for (const auto& [number, game] : games.changed()) {
    if (!game.row.has_player(player)) continue;
    if (game.row.status == Status::over) {
      numbers.erase(number);
    } else {
      numbers.insert(number);
    }
  }
  return numbers;
}

}  // namespace

Recovered load_unfinished(Connection& connection) {
  CurrentGames games(connection);
  LoadBuilder builder(games);
  for (Rows rows = connection.query(
           "SELECT number FROM games INDEXED BY games_supervised WHERE status < 2 AND NOT expires");
       rows.next();) {
    builder.add_game(rows.integer<GameNumber>(0));
  }
  for (Rows rows = connection.query("SELECT number FROM tournaments WHERE finished_at IS NULL");
       rows.next();) {
    builder.add_tournament(rows.integer<TournamentNumber>(0));
  }
  builder.keep();
  // Games name their players for ever, so no player's row is deleted.
  const PlayerNumber last_player{
      connection.integer("SELECT max(number) FROM players WHERE number <= ?", last_ordinary_player)
          .value_or(0)};
  const Counters counters = read_counters(connection);
  return {builder.take(), last_player, counters.last_game, counters.last_tournament,
          read_banned_addresses(connection)};
}

Loaded Loader::load(const Wanted& wanted) {
  LoadBuilder builder(games_);
  Wanted failed;
  for (const std::string& token : wanted.logins) {
    if (!attempt(builder, "a login", [&] { add_login(builder, token); })) failed.logins.push_back(token);
  }
  const auto load_player = [&](PlayerId id, auto add) {
    return attempt(builder, fmt::format("player number {}", value_of(id.number)), [&] {
      if (player_exists(connection_, id)) (this->*add)(builder, id.number);
    });
  };
  for (const PlayerId id : wanted.players) {
    if (!load_player(id, &Loader::add_player_with_offers)) failed.players.push_back(id);
  }
  for (const PlayerId id : wanted.players_with_games) {
    if (!load_player(id, &Loader::add_player_with_games)) failed.players_with_games.push_back(id);
  }
  for (const GameId id : wanted.games) {
    const auto read = [&] { builder.add_game(id); };
    if (!attempt(builder, fmt::format("game number {}", value_of(id.number)), read))
      failed.games.push_back(id);
  }
  for (const TournamentId id : wanted.tournaments) {
    const auto read = [&] {
      if (tournament_exists(connection_, id)) builder.add_tournament(id.number);
    };
    if (!attempt(builder, fmt::format("tournament number {}", value_of(id.number)), read)) {
      failed.tournaments.push_back(id);
    }
  }
  std::map<TournamentListQuery, message::TournamentList> lists;
  for (const TournamentListQuery& query : wanted.tournament_lists) {
    const auto read = [&] { lists[query] = list_tournaments(connection_, failures_, query); };
    if (!attempt(builder, "a player's tournaments", read)) failed.tournament_lists.push_back(query);
  }
  std::optional<GameNumber> last_idle;
  if (const auto before = wanted.idle_before_unix_ms) {
    const auto read = [&] { last_idle = add_page(builder, idle_games(*before)); };
    if (!attempt(builder, "the idle games", read)) failed.idle_before_unix_ms = before;
  }
  std::optional<GameNumber> last_timed;
  if (const auto after = wanted.timed_games_after) {
    const auto read = [&] { last_timed = add_page(builder, timed_games(*after)); };
    if (!attempt(builder, "the timed games", read)) failed.timed_games_after = after;
  }

  Loaded loaded = builder.take();
  loaded.tournament_lists = std::move(lists);
  loaded.more_idle_games = last_idle && !failed.idle_before_unix_ms;
  if (!failed.timed_games_after) loaded.more_timed_games_after = last_timed;
  loaded.failed = std::move(failed);
  return loaded;
}

bool Loader::attempt(LoadBuilder& builder, std::string_view subject, const std::function<void()>& read) {
  try {
    connection_.read([&] {
      games_.catch_up();
      read();
    });
    builder.keep();
    return true;
  } catch (const std::exception& error) {
    builder.discard();
    failures_.report(subject, error);
    return false;
  }
}

void Loader::add_login(LoadBuilder& builder, const std::string& token) {
  const auto player = find_player(connection_, token);
  if (!player) return;
  builder.add_login(token, *player);
  add_player_with_games(builder, *player);
}

// A damaged game is left out, or its players could never log in again.
void Loader::add_player_with_games(LoadBuilder& builder, PlayerNumber player) {
  for (const GameNumber game : unfinished_games_of(games_, player)) {
    failures_.unless_damaged("game", value_of(game), [&] { builder.add_game(game); });
  }
  add_player_with_offers(builder, player);
}

void Loader::add_player_with_offers(LoadBuilder& builder, PlayerNumber player) {
  builder.add_player(player);
  for (const GameNumber game : games_with_offers_of(games_, player)) {
    failures_.unless_damaged("game", value_of(game), [&] { builder.add_game(game); });
  }
}

std::vector<GameNumber> Loader::idle_games(std::int64_t before_unix_ms) {
  std::vector<GameNumber> numbers;
  Rows rows = connection_.query(
      "SELECT number FROM games INDEXED BY games_idle WHERE status < 2 AND expires AND active_at < ?",
      before_unix_ms);
  while (numbers.size() <= max_games_a_page && rows.next()) {
    if (const auto number = rows.integer<GameNumber>(0); !is_passed_over(number)) numbers.push_back(number);
  }
  return numbers;
}

std::vector<GameNumber> Loader::timed_games(GameNumber after) {
  std::set<GameNumber> numbers;
  Rows rows = connection_.query(
      "SELECT number FROM games INDEXED BY games_timed"
      " WHERE status = 1 AND expires AND timed AND number > ? ORDER BY number",
      after);
  while (numbers.size() <= max_games_a_page && rows.next()) {
    const auto number = rows.integer<GameNumber>(0);
    if (!is_passed_over(number) && !games_.changed().contains(number)) numbers.insert(number);
  }
  for (const auto& [number, game] : games_.changed()) {
    const GameRow& row = game.row;
    if (number > after && row.status == Status::playing && row.expires && row.timed &&
        !is_passed_over(number)) {
      numbers.insert(number);
    }
  }
  return {numbers.begin(), numbers.end()};
}

std::optional<GameNumber> Loader::add_page(LoadBuilder& builder, const std::vector<GameNumber>& games) {
  std::size_t events = 0;
  for (std::size_t index = 0; index < games.size(); ++index) {
    if (index == max_games_a_page || events >= max_events_a_page) return games[index - 1];
    const GameNumber game = games[index];
    try {
      if (!failures_.unless_damaged("game", value_of(game), [&] { events += builder.add_game(game); })) {
        page_failures_[game] = max_page_failures;
      }
    } catch (const std::exception&) {
      ++page_failures_[game];
      throw;
    }
  }
  return std::nullopt;
}

bool Loader::is_passed_over(GameNumber game) const {
  const auto found = page_failures_.find(game);
  return found != page_failures_.end() && found->second >= max_page_failures;
}

}  // namespace inarow::sqlite
