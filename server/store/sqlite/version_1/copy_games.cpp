#include "server/store/sqlite/version_1/copy_games.hpp"

#include "server/store/records/codes.hpp"
#include "server/store/sqlite/counters.hpp"
#include "server/store/sqlite/player_chains.hpp"
#include "server/store/sqlite/variants.hpp"
#include "server/store/sqlite/version_1/conversion.hpp"
#include "server/store/sqlite/version_1/damaged_logs.hpp"
#include "server/store/sqlite/version_1/old_games.hpp"
#include "server/store/sqlite/version_1/progress.hpp"

namespace inarow::sqlite::version_1 {
namespace {

// Empty for a finished game that is damaged.
std::vector<stored::GameEntry> entries_of(const OldGame& game) {
  try {
    return to_entries(game.events());
  } catch (const stored::Damaged&) {
    if (game.status != OldGame::over) throw;
    return {};
  }
}

// Version 1 did not keep the order in which games ended, so it is taken from their dates. They are sorted in
// a table, since memory might not hold them, and then each row is written once, in that order.
class GameCopier {
 public:
  GameCopier(Connection& from, Connection& to) : old_games_(from), to_(to), chains_(to) {}

  void copy() {
    old_games_.for_each_latest([&](std::int64_t player, std::int64_t game) {
      to_.run("REPLACE INTO latest_games (player, started) VALUES (?, ?)", player, game);
    });
    to_.run_script(
        "CREATE TABLE by_date (date INTEGER, game INTEGER, PRIMARY KEY (date, game)) WITHOUT ROWID");
    const std::int64_t last_date = sort_by_date();
    copy_by_date();
    to_.run_script("DROP TABLE by_date");

    // A rating whose games are all damaged is given no absence that it may not have had.
    to_.run("UPDATE ratings SET rated_at = ? WHERE rated_at = 0", last_date);
    write_counters(to_,
                   {.last_game = GameNumber{old_games_.last_number()}, .last_end_order = last_end_order_});
  }

 private:
  // Returns the date of the last game.
  std::int64_t sort_by_date() {
    Progress progress("sorting games", old_games_.last_number());
    // A damaged game takes the date of the game before it.
    std::int64_t date = 0;
    old_games_.for_each([&](const OldGame& game) {
      for (const stored::GameEntry& entry : entries_of(game)) date = entry.unix_ms.value_or(date);
      to_.run("INSERT INTO by_date VALUES (?, ?)", date, game.number);
      progress.advance();
    });
    return date;
  }

  void copy_by_date() {
    // The chains hold two players a game in memory until they are written.
    constexpr int games_between_writes = 10'000;
    Progress progress("copying games", old_games_.last_number());
    Rows rows = to_.query("SELECT date, game FROM by_date ORDER BY date, game");
    for (std::int64_t copied = 1; rows.next(); ++copied) {
      copy_game(old_games_.read(rows.integer(1)), rows.integer(0));
      if (copied % games_between_writes == 0) chains_.write();
      progress.advance();
    }
    chains_.write();
  }

  void copy_game(const OldGame& game, std::int64_t date) {
    GameRow row{.id = {GameNumber{game.number}, game.secret},
                .status = stored::from_code<Status>(game.status),
                .listed = game.seats.x && game.seats.o,
                .expires = game.expires,
                .seats = {seat_of(game.seats.x, game.previous.x), seat_of(game.seats.o, game.previous.o)}};
    for (const stored::GameEntry& entry : entries_of(game)) add_entry(row, entry);
    if (row.events == 0) {
      keep_damaged(to_, "game", game.number, game.log_parts);
      row.active_at = date;
    }
    if (row.status == Status::over) {
      row.end_order = ++last_end_order_;
      if (row.listed) chains_.add_ended(row);
    }
    insert_game_row(to_, row);
  }

  static Seat seat_of(std::optional<std::int64_t> player, std::optional<std::int64_t> previous) {
    Seat seat;
    if (player) seat.player = PlayerNumber{*player};
    if (previous) seat.started_before = GameNumber{*previous};
    return seat;
  }

  void add_entry(GameRow& row, const stored::GameEntry& entry) {
    append_to_log(to_, row, entry);
    if (const auto* created = std::get_if<stored::Created>(&entry.record)) {
      row.variant = find_or_add_variant(to_, created->settings.variant);
      row.timed = created->settings.time.has_value();
      row.rated = created->settings.rated;
    } else if (const auto* ended = std::get_if<stored::Ended>(&entry.record)) {
      row.result = stored::from_code<inarow::Result>(ended->result);
      if (!ended->ratings) return;
      to_.run("UPDATE ratings SET rated_at = ? WHERE player IN (?, ?) AND variant = ?", entry.unix_ms,
              row.seats.x.player, row.seats.o.player, row.variant);
    }
  }

  OldGames old_games_;
  Connection& to_;
  PlayerChains chains_;
  std::int64_t last_end_order_ = 0;
};

}  // namespace

void copy_games(Connection& from, Connection& to) { GameCopier(from, to).copy(); }

}  // namespace inarow::sqlite::version_1
