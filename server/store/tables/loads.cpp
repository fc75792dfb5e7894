#include "server/store/tables/loads.hpp"

#include <fmt/core.h>

#include <limits>
#include <set>

#include "server/store/tables/tournaments.hpp"

namespace inarow::tables {
namespace {

// Everyone's next commit waits for a page, which ends on reaching either.
constexpr std::size_t max_games_a_page = 100;
constexpr std::size_t max_events_a_page = 10'000;

constexpr int max_page_failures = 3;

std::vector<AddressRange> read_banned_addresses(Reader& reader) {
  std::vector<AddressRange> ranges;
  for (const std::string& text : reader.banned_addresses()) {
    const auto range = AddressRange::parse(text);
    if (!range) throw stored::Damaged("a banned range of addresses cannot be read");
    ranges.push_back(*range);
  }
  return ranges;
}

}  // namespace

Recovered load_unfinished(CurrentGames& games) {
  Reader& reader = games.reader();
  const std::vector<GameNumber> supervised = reader.supervised_games();
  const std::vector<TournamentNumber> tournaments = reader.unfinished_tournaments();
  games.expect(supervised, std::numeric_limits<std::size_t>::max());
  reader.expect_tournaments(tournaments);
  LoadBuilder builder(games);
  for (const GameNumber game : supervised) builder.add_game(game);
  for (const TournamentNumber tournament : tournaments) builder.add_tournament(tournament);
  builder.keep();
  const Counters counters = reader.counters();
  return {builder.take(), reader.last_player(), counters.last_game, counters.last_tournament,
          read_banned_addresses(reader)};
}

Loaded Loader::load(const Wanted& wanted) {
  LoadBuilder builder(games_);
  Wanted failed;
  for (const std::string& token : wanted.logins) {
    if (!attempt(builder, "a login", [&] { add_login(builder, token); })) failed.logins.push_back(token);
  }
  const auto load_player = [&](PlayerId id, auto add) {
    return attempt(builder, fmt::format("player number {}", value_of(id.number)), [&] {
      if (reader_.has_player(id)) (this->*add)(builder, id.number);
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
      if (reader_.has_tournament(id)) builder.add_tournament(id.number);
    };
    if (!attempt(builder, fmt::format("tournament number {}", value_of(id.number)), read)) {
      failed.tournaments.push_back(id);
    }
  }
  std::map<TournamentListQuery, message::TournamentList> lists;
  for (const TournamentListQuery& query : wanted.tournament_lists) {
    const auto read = [&] { lists[query] = list_tournaments(reader_, failures_, query); };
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
    games_.read(read);
    builder.keep();
    return true;
  } catch (const std::exception& error) {
    builder.discard();
    failures_.report(subject, error);
    return false;
  }
}

void Loader::add_login(LoadBuilder& builder, const std::string& token) {
  const auto player = reader_.player_with_token(token);
  if (!player) return;
  builder.add_login(token, *player);
  add_player_with_games(builder, *player);
}

// A damaged game is left out, or its players could never log in again.
void Loader::add_player_with_games(LoadBuilder& builder, PlayerNumber player) {
  for (const GameNumber game : games_.unfinished_games_of(player)) {
    failures_.unless_damaged("game", value_of(game), [&] { builder.add_game(game); });
  }
  add_player_with_offers(builder, player);
}

void Loader::add_player_with_offers(LoadBuilder& builder, PlayerNumber player) {
  builder.add_player(player);
  for (const GameNumber game : games_.games_with_offers_of(player)) {
    failures_.unless_damaged("game", value_of(game), [&] { builder.add_game(game); });
  }
}

std::vector<GameNumber> Loader::idle_games(std::int64_t before_unix_ms) {
  std::vector<GameNumber> numbers;
  reader_.visit_idle_games(before_unix_ms, [&](GameNumber number) {
    if (!is_passed_over(number)) numbers.push_back(number);
    return numbers.size() <= max_games_a_page;
  });
  return numbers;
}

std::vector<GameNumber> Loader::timed_games(GameNumber after) {
  std::set<GameNumber> numbers;
  reader_.visit_timed_games(after, [&](GameNumber number) {
    if (!is_passed_over(number) && !games_.changed().contains(number)) numbers.insert(number);
    return numbers.size() <= max_games_a_page;
  });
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
  games_.expect(std::span(games).first(std::min(games.size(), max_games_a_page)), max_events_a_page);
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

}  // namespace inarow::tables
