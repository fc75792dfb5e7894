#include "server/store/sqlite/row_changes.hpp"

#include <algorithm>

#include "server/store/records/codes.hpp"
#include "server/store/sqlite/variants.hpp"

namespace inarow::sqlite {
namespace {

bool may_follow_ending(const stored::GameEntry& entry) {
  return std::holds_alternative<stored::Offered>(entry.record) ||
         std::holds_alternative<stored::Declined>(entry.record) ||
         std::holds_alternative<stored::Withdrawn>(entry.record) ||
         std::holds_alternative<stored::Rematched>(entry.record);
}

}  // namespace

bool changes_columns(const stored::GameEntry& entry) {
  return !std::holds_alternative<stored::Moved>(entry.record) &&
         !std::holds_alternative<stored::TookBack>(entry.record);
}

// An entry that is out of place changes nothing here, and is appended like any other. Reading that one game
// then finds the damage, whereas failing here would stop every game.
GameRow* RowChanges::apply(GameNumber number, const stored::GameEntry& entry) {
  GameRow* found = row_for(number, entry);
  if (found == nullptr) return nullptr;
  GameRow& row = *found;
  const auto* created = std::get_if<stored::Created>(&entry.record);
  const auto* joined = std::get_if<stored::Joined>(&entry.record);
  const auto* chose = std::get_if<stored::Chose>(&entry.record);
  const auto* ended = std::get_if<stored::Ended>(&entry.record);
  if (created != nullptr && !row.variant) create(row, *created);
  if (joined != nullptr && row.status == Status::waiting) join(row, *joined);
  if (chose != nullptr && chose->changes_seats && row.status == Status::playing) exchange_seats(number);
  if (ended != nullptr && row.status != Status::over) end(row, stored::from_code<Result>(ended->result));
  // All that can follow the ending is about a rematch: an offer, or what puts an end to one.
  if (ended == nullptr && row.status == Status::over) {
    const auto* offered = std::get_if<stored::Offered>(&entry.record);
    set_rematch_offer(
        number, offered != nullptr ? std::optional(stored::from_code<Side>(offered->side)) : std::nullopt);
  }
  return &row;
}

void RowChanges::write() {
  for (const auto& [number, game] : games_) {
    if (!game.stored_status) {
      insert_game_row(connection_, game.row);
    } else if (game.row.status != game.stored_status || game.changed_players) {
      update_game_row(connection_, game.row);
    } else {
      update_game_log(connection_, game.row);
    }
  }
  chains_.write();
  if (!games_.empty()) counters_.last_game = std::max(counters_.last_game, games_.rbegin()->first);
  write_counters(connection_, counters_);
}

GameRow* RowChanges::row_for(GameNumber number, const stored::GameEntry& entry) {
  const auto [found, is_first_change] = games_.try_emplace(number);
  ChangedGame& game = found->second;
  if (!is_first_change) return &game.row;
  if (auto row = number > counters_.last_game ? std::nullopt : read_game_row(connection_, number)) {
    game.stored_status = row->status;
    game.row = std::move(*row);
  } else if (std::holds_alternative<stored::Created>(entry.record)) {
    game.row.id.number = number;
  } else if (number <= counters_.last_game && may_follow_ending(entry)) {
    games_.erase(found);
    return nullptr;
  } else {
    throw stored::Damaged("the journal names a game that is missing");
  }
  return &game.row;
}

void RowChanges::create(GameRow& row, const stored::Created& created) {
  const auto [variant, is_new] = variants_.try_emplace(created.settings.variant);
  if (is_new) variant->second = find_or_add_variant(connection_, variant->first);
  row.id.secret = created.id.secret;
  row.expires = !is_supervised(stored::from_code<GameKind>(created.kind));
  row.timed = created.settings.time.has_value();
  row.variant = variant->second;
  row.rated = created.settings.rated;
  if (created.seats.x) row.seats.x.player = PlayerNumber{*created.seats.x};
  if (created.seats.o) row.seats.o.player = PlayerNumber{*created.seats.o};
  if (created.invited) {
    row.offered_by = row.seats[created.seats.x ? Side::x : Side::o].player;
    row.offered_to = PlayerNumber{*created.invited};
  }
  start_if_seated(row);
}

void RowChanges::join(GameRow& row, const stored::Joined& joined) {
  row.seats[row.seats.x.player ? Side::o : Side::x].player = PlayerNumber{joined.player};
  row.expires = !joined.is_supervised;
  start_if_seated(row);
}

void RowChanges::start_if_seated(GameRow& row) {
  if (!row.seats.x.player || !row.seats.o.player) return;
  row.status = Status::playing;
  row.listed = true;
  row.offered_by = row.offered_to = std::nullopt;
  chains_.add_started(row);
}

void RowChanges::exchange_seats(GameNumber number) {
  ChangedGame& game = games_.at(number);
  game.row.seats.exchange();
  game.changed_players = true;
}

void RowChanges::set_rematch_offer(GameNumber number, std::optional<Side> side) {
  ChangedGame& game = games_.at(number);
  GameRow& row = game.row;
  row.offered_by = side ? row.seats[*side].player : std::nullopt;
  row.offered_to = side ? row.seats[other(*side)].player : std::nullopt;
  game.changed_players = true;
}

void RowChanges::end(GameRow& row, Result result) {
  row.status = Status::over;
  row.result = result;
  row.offered_by = row.offered_to = std::nullopt;
  row.end_order = ++counters_.last_end_order;
  if (row.listed) chains_.add_ended(row);
}

}  // namespace inarow::sqlite
