#include "server/store/sqlite/version_1/old_games.hpp"

#include <utility>

#include "server/store/records/damaged.hpp"

namespace inarow::sqlite::version_1 {
namespace {

constexpr int invited_kind = 1;
constexpr int computer_kind = 2;

}  // namespace

std::vector<GameEvent> OldGame::events() const {
  std::vector<GameEvent> log;
  for (std::int64_t expected = 0; const auto& [part, part_bytes] : log_parts) {
    if (part != expected++) throw stored::Damaged("a stored game has lost a part");
    for (std::string_view bytes = part_bytes; !bytes.empty();) log.push_back(take_game_event(bytes));
  }
  if (log.empty() || !std::holds_alternative<Created>(log.front())) {
    throw stored::Damaged("a stored game has lost its beginning");
  }
  return log;
}

OldGames::OldGames(Connection& connection)
    : connection_(connection), last_stored_(connection.integer("SELECT max(number) FROM games").value_or(0)) {
  for (Rows rows = connection.query("SELECT changes FROM journal ORDER BY batch"); rows.next();) {
    for (std::string_view rest = rows.bytes(0); !rest.empty();) {
      const std::int64_t number = take_number(rest);
      const std::string_view from_event = rest;
      const GameEvent event = take_game_event(rest);
      apply(number, event, from_event.substr(0, from_event.size() - rest.size()));
    }
  }
}

std::int64_t OldGames::last_number() const {
  return journalled_.empty() ? last_stored_ : std::max(last_stored_, journalled_.rbegin()->first);
}

OldGame OldGames::read(std::int64_t number) const {
  if (const auto found = journalled_.find(number); found != journalled_.end()) return found->second;
  Rows row = connection_.query(
      "SELECT secret, status, x, o, x_previous, o_previous, idle_since IS NOT NULL, parts, log"
      " FROM games WHERE number = ?",
      number);
  if (!row.next()) throw stored::Damaged("the journal names a game that is missing");
  OldGame game{number,
               row.integer(0),
               row.integer<int>(1),
               {row.integer_or_null(2), row.integer_or_null(3)},
               {row.integer_or_null(4), row.integer_or_null(5)},
               row.integer<bool>(6)};
  if (row.integer(7) > 0) {
    Rows parts = connection_.query("SELECT part, log FROM log_parts WHERE game = ?", number);
    while (parts.next()) game.log_parts[parts.integer(0)] = parts.bytes(1);
  }
  game.log_parts[row.integer(7)] += row.bytes(8);
  return game;
}

void OldGames::for_each(const std::function<void(const OldGame&)>& visit) const {
  for (Rows rows = connection_.query("SELECT number FROM games ORDER BY number"); rows.next();) {
    visit(read(rows.integer(0)));
  }
  for (const auto& [number, game] : journalled_) {
    if (!connection_.integer("SELECT 1 FROM games WHERE number = ?", number)) visit(game);
  }
}

void OldGames::for_each_latest(
    const std::function<void(std::int64_t player, std::int64_t game)>& visit) const {
  for (Rows rows = connection_.query("SELECT player, game FROM latest_games"); rows.next();) {
    visit(rows.integer(0), rows.integer(1));
  }
  for (const auto& [player, game] : journalled_latest_) visit(player, game);
}

void OldGames::apply(std::int64_t number, const GameEvent& event, std::string_view bytes) {
  const auto* created = std::get_if<Created>(&event);
  if (!journalled_.contains(number)) {
    journalled_.emplace(
        number, created != nullptr ? OldGame{.number = number, .log_parts = {{0, ""}}} : read(number));
  }
  OldGame& game = journalled_.at(number);
  game.log_parts.rbegin()->second += bytes;

  if (created != nullptr) {
    game.secret = created->id.secret;
    game.seats = created->seats;
    game.expires = created->kind.code == invited_kind || created->kind.code == computer_kind;
    start_if_seated(game);
  } else if (const auto* joined = std::get_if<Joined>(&event)) {
    (game.seats.x ? game.seats.o : game.seats.x) = joined->player;
    start_if_seated(game);
  } else if (std::holds_alternative<Ended>(event)) {
    game.status = OldGame::over;
  }
}

void OldGames::start_if_seated(OldGame& game) {
  if (!game.seats.x || !game.seats.o) return;
  game.status = OldGame::playing;
  game.previous = {replace_latest(*game.seats.x, game.number), replace_latest(*game.seats.o, game.number)};
}

// Returns the game that was the player's latest until now.
std::optional<std::int64_t> OldGames::replace_latest(std::int64_t player, std::int64_t game) {
  const auto [latest, is_new] = journalled_latest_.try_emplace(player, game);
  if (is_new) return connection_.integer("SELECT game FROM latest_games WHERE player = ?", player);
  return std::exchange(latest->second, game);
}

}  // namespace inarow::sqlite::version_1
