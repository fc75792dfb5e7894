#include "server/store/sqlite/compaction.hpp"

#include <algorithm>

#include "server/store/records/codes.hpp"
#include "server/store/sqlite/counters.hpp"
#include "server/store/sqlite/player_chains.hpp"
#include "server/store/sqlite/variants.hpp"

namespace inarow::sqlite {
namespace {

// An entry that is out of sequence, or out of place, is appended like any other. Reading that one game then
// finds the damage, whereas failing here would stop every game.
class Compaction {
 public:
  explicit Compaction(Connection& connection)
      : connection_(connection), counters_(read_counters(connection)), chains_(connection) {}

  void add(GameNumber number, const stored::GameEntry& entry) {
    ChangedGame& game = changed_game(number, entry);
    GameRow& row = game.row;
    const auto* created = std::get_if<stored::Created>(&entry.record);
    const auto* joined = std::get_if<stored::Joined>(&entry.record);
    const auto* ended = std::get_if<stored::Ended>(&entry.record);
    if (created != nullptr && row.events == 0) create(row, *created);
    if (joined != nullptr && row.status == Status::waiting) join(row, PlayerNumber{joined->player});
    if (ended != nullptr && row.status != Status::over) end(row, stored::from_code<Result>(ended->result));
    append_to_log(connection_, row, entry);
  }

  void write() {
    for (const auto& [number, game] : games_) {
      if (!game.stored_status) {
        insert_game_row(connection_, game.row);
      } else if (game.row.status != game.stored_status) {
        update_game_row(connection_, game.row);
      } else {
        update_game_log(connection_, game.row);
      }
    }
    chains_.write();
    if (!games_.empty()) counters_.last_game = std::max(counters_.last_game, games_.rbegin()->first);
    write_counters(connection_, counters_);
  }

 private:
  struct ChangedGame {
    GameRow row;
    std::optional<Status> stored_status;  // nothing for a new game
  };

  ChangedGame& changed_game(GameNumber number, const stored::GameEntry& entry) {
    const auto [found, is_first_change] = games_.try_emplace(number);
    ChangedGame& game = found->second;
    if (!is_first_change) return game;
    if (auto row = number > counters_.last_game ? std::nullopt : read_game_row(connection_, number)) {
      game.stored_status = row->status;
      game.row = std::move(*row);
    } else if (std::holds_alternative<stored::Created>(entry.record)) {
      game.row.id.number = number;
    } else {
      throw stored::Damaged("the journal names a game that is missing");
    }
    return game;
  }

  void create(GameRow& row, const stored::Created& created) {
    row.id.secret = created.id.secret;
    row.expires = !is_supervised(stored::from_code<GameKind>(created.kind));
    row.variant = number_of(created.settings.variant);
    row.rated = created.settings.rated;
    if (created.seats.x) row.seats.x.player = PlayerNumber{*created.seats.x};
    if (created.seats.o) row.seats.o.player = PlayerNumber{*created.seats.o};
    start_if_seated(row);
  }

  void join(GameRow& row, PlayerNumber player) {
    row.seats[row.seats.x.player ? Side::o : Side::x].player = player;
    start_if_seated(row);
  }

  void start_if_seated(GameRow& row) {
    if (!row.seats.x.player || !row.seats.o.player) return;
    row.status = Status::playing;
    row.listed = true;
    chains_.add_started(row);
  }

  void end(GameRow& row, Result result) {
    row.status = Status::over;
    row.result = result;
    row.end_order = ++counters_.last_end_order;
    if (row.listed) chains_.add_ended(row);
  }

  std::int64_t number_of(const stored::Variant& variant) {
    const auto [found, is_new] = variants_.try_emplace(variant);
    if (is_new) found->second = find_or_add_variant(connection_, variant);
    return found->second;
  }

  Connection& connection_;
  Counters counters_;
  PlayerChains chains_;
  std::map<stored::Variant, std::int64_t> variants_;
  std::map<GameNumber, ChangedGame> games_;
};

}  // namespace

void compact_journal(Connection& connection, const Journal& journal) {
  // An earlier try may have landed although it seemed to fail.
  if (journal_is_empty(connection)) return;
  Compaction compaction(connection);
  for (const auto& [batch, entries] : journal) {
    for (const auto& [game, entry] : entries) compaction.add(GameNumber{game}, entry);
  }
  compaction.write();
  clear_journal(connection);
}

}  // namespace inarow::sqlite
