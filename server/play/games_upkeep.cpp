// Games' time, and their stay in memory.
#include "server/play/games.hpp"

namespace inarow {
namespace {

// A built-in opponent is always here, so its game waits for the person.
bool player_to_move_is_back(const Table& table) {
  const Side turn = table.room.game().turn();
  return table.players[table.players[turn]->level() ? other(turn) : turn]->online();
}

}  // namespace

void Games::freeze_all() {
  for (auto& [number, table] : tables_) {
    const Room& room = table.room;
    if (room.turn() && (room.is_supervised() || room.origin().settings.time)) {
      table.frozen_until = context_.now.instant + context_.policy.grace;
      table.turn_began.reset();
    }
    unsettle(table);
  }
}

void Games::thaw(Table& table) {
  if (!table.frozen_until) return;
  table.frozen_until.reset();
  table.thawed_at = context_.now.instant;
  if (const auto clock = table.clock(context_.now.instant)) {
    broadcast(table, message::ClockResumed{table.room.id(), clock});
  }
}

void Games::abort_idle(std::int64_t before_unix_ms) {
  for (auto& [number, table] : tables_) {
    const Room& room = table.room;
    if (!room.ended() && !room.is_supervised() && room.active_unix_ms() < before_unix_ms) {
      end(table, Result::aborted, Reason::abandoned);
    }
  }
}

void Games::unsettle(Table& table) {
  if (!table.unsettled) unsettled_.push_back(&table);
  table.unsettled = true;
}

void Games::settle() {
  while (!unsettled_.empty()) {
    Table& table = *unsettled_.back();
    unsettled_.pop_back();
    table.unsettled = false;
    keep_time(table);
    if (!table.unsettled && is_idle(table)) {
      unseat(table);
      tables_.erase(table.room.id().number);
    }
  }
}

void Games::keep_time(Table& table) {
  if (!table.room.turn()) return;
  const Instant now = context_.now.instant;
  if (table.frozen_until && now < *table.frozen_until && !player_to_move_is_back(table)) {
    table.alarm.ring_by(*table.frozen_until);
    return;
  }
  thaw(table);
  if (!context_.ledger.is_committed(table.turn_batch)) return;
  if (!table.turn_began) table.turn_began = now;

  if (const auto deadline = table.deadline(context_.policy)) {
    if (deadline->at <= now) {
      end(table, deadline->result, deadline->reason);
      return;
    }
    table.alarm.ring_by(deadline->at);
  }
  observer_.game_settled(table);
}

bool Games::is_idle(const Table& table) const {
  const Room& room = table.room;
  // An uncommitted room must stay, or a load under way could bring it back as it was.
  if (!context_.ledger.is_committed(table.last_batch) || table.searching) return false;
  if (room.ended()) return true;
  if (room.is_supervised() || room.clocks_run() || table.frozen_until) return false;
  for (const Side side : sides) {
    if (table.players[side] && !table.players[side]->sessions.empty()) return false;
  }
  return audience_.of(room.id().number).empty();
}

}  // namespace inarow
