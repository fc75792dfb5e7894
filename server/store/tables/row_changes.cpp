#include "server/store/tables/row_changes.hpp"

#include <algorithm>
#include <utility>

#include "server/store/records/codes.hpp"
#include "server/store/records/encoding.hpp"

namespace inarow::tables {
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

std::optional<std::string> append_to_log(GameRow& row, const stored::GameEntry& entry) {
  // Just under the most that SQLite keeps in a row of `log_parts` without an overflow page.
  constexpr std::size_t part_bytes = 900;
  std::optional<std::string> part;
  if (row.log.size() > part_bytes) {
    part = std::exchange(row.log, {});
    ++row.parts;
  }
  stored::append_entry(row.log, row.active_at, entry);
  ++row.events;
  return part;
}

void count_result(ResultCounts& counts, Side side, Result result) {
  if (result == victory_of(side)) ++counts.won;
  if (result == victory_of(other(side))) ++counts.lost;
  if (result == Result::draw) ++counts.drawn;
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

Counters RowChanges::counters() const {
  Counters counters = counters_;
  if (!games_.empty()) counters.last_game = std::max(counters.last_game, games_.rbegin()->first);
  return counters;
}

GameRow* RowChanges::row_for(GameNumber number, const stored::GameEntry& entry) {
  const auto [found, is_first_change] = games_.try_emplace(number);
  ChangedGame& game = found->second;
  if (!is_first_change) return &game.row;
  if (auto row = number > counters_.last_game ? std::nullopt : reader_.game_row(number)) {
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
  if (is_new) variant->second = number_of(variant->first);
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
  add_started(row);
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
  if (row.listed) add_ended(row);
}

}  // namespace inarow::tables
