// Changing games and telling of it. Their time and their stay in memory are in games_upkeep.cpp.
#include "server/play/games.hpp"

namespace inarow {

Table* Games::find(Number number) {
  const auto found = tables_.find(number);
  return found == tables_.end() ? nullptr : &found->second;
}

Table* Games::find(GameId id) {
  Table* table = find(id.number);
  return table != nullptr && table->room.id() == id ? table : nullptr;
}

Table& Games::install(const GameLog& log) {
  Table* present = find(std::get<event::Created>(log.at(0)).id.number);
  return present != nullptr ? *present : add(Room::replay(log));
}

Table& Games::add(Room&& room) {
  const Number number = room.id().number;
  const auto wake = [this, number] {
    Table& woken = tables_.at(number);
    keep_time(woken);
    unsettle(woken);
  };
  Table& table = tables_.try_emplace(number, std::move(room), context_.timers, wake).first->second;
  for (const Side side : sides) {
    if (const auto player = table.room.seat(side)) seat(table, side, players_.find(*player));
  }
  unsettle(table);
  return table;
}

void Games::seat(Table& table, Side side, const PlayerRef& player) {
  table.players[side] = player;
  if (!table.room.ended() && !player->level()) player->tables.push_back(&table);
}

void Games::stamp(event::Created& created) {
  created.id = {context_.next_id(last_game_)};
  created.unix_ms = context_.now.unix_ms;
}

void Games::record(Table& table, GameEvent event) {
  Ledger& ledger = context_.ledger;
  table.room.apply(event);
  ledger.batch().games.push_back({table.room.id().number, std::move(event)});
  if (table.last_batch == ledger.batch_number()) return;
  table.last_batch = ledger.batch_number();
  ledger.after_commit([this, &table] { unsettle(table); });
}

void Games::begin_turn(Table& table) {
  table.turn_batch = context_.ledger.batch_number();
  table.turn_began.reset();
}

void Games::send_watchers(const Table& table, Ledger::Text text) {
  for (const Session* session : audience_.of(table.room.id().number)) {
    if (!table.room.side_of(session->player->id.number)) context_.ledger.send(session->id, text);
  }
}

template <class Message>
void Games::tell_watchers(const Table& table, const Message& message) {
  if (!audience_.of(table.room.id().number).empty()) send_watchers(table, context_.ledger.encode(message));
}

void Games::send_all(const Table& table, Ledger::Text text) {
  for (const Side side : sides) {
    if (!table.players[side]) continue;
    for (const Session* session : table.players[side]->sessions) context_.ledger.send(session->id, text);
  }
  send_watchers(table, text);
}

void Games::tell_state(const Table& table, const Session& session) {
  message::State state = table.state(context_);
  state.you = table.room.side_of(session.player->id.number);
  context_.ledger.tell(session.id, state);
}

// Tells everyone of a game that was just made or joined.
void Games::announce(Table& table) {
  begin_turn(table);
  message::State state = table.state(context_);
  tell_watchers(table, state);
  for (const Side side : sides) {
    if (!table.players[side]) continue;
    state.you = side;
    const auto text = context_.ledger.encode(state);
    for (const Session* session : table.players[side]->sessions) context_.ledger.send(session->id, text);
  }
  if (table.room.status() == Status::playing) observer_.game_started(table);
}

void Games::tell_presence(const Player& player, bool online) {
  for (Table* table : player.tables) {
    const Side side = table->players.x.get() == &player ? Side::x : Side::o;
    const auto grace_ms = online ? std::nullopt : table->grace_ms(side, context_);
    broadcast(*table, message::Presence{table->room.id(), side, online, grace_ms});
    unsettle(*table);
  }
}

Table& Games::open(event::Created created) {
  stamp(created);
  Table& table = add(Room(created));
  record(table, std::move(created));
  announce(table);
  return table;
}

void Games::join(Table& table, const PlayerRef& player) {
  record(table, event::Joined{player->id.number, context_.now.unix_ms});
  seat(table, table.players.x ? Side::o : Side::x, player);
  announce(table);
}

void Games::play(Table& table, Cell cell) {
  const Room& room = table.room;
  const Instant now = context_.now.instant;
  const Side side = room.game().turn();
  thaw(table);

  std::int64_t remaining_ms = table.remaining_ms(now)[side];
  if (const auto& time = room.origin().settings.time; time && room.clocks_run()) {
    remaining_ms = time->per_move ? time->initial_ms : remaining_ms + time->increment_ms;
  }
  record(table, event::Moved{cell, remaining_ms, context_.now.unix_ms});
  begin_turn(table);
  broadcast(table, message::Moved{room.id(), room.game().ply(), side, cell, room.turn(), table.clock(now)});
  context_.ledger.after_commit([this, now] { context_.monitor.move_told(context_.now.instant - now); });

  if (room.game().outcome() == Outcome::draw) {
    end(table, Result::draw, Reason::full);
  } else if (room.game().outcome() != Outcome::pending) {
    end(table, victory_of(side), Reason::line);
  }
}

void Games::offer(Table& table, Proposal what, Side side) {
  record(table, event::Offered{what, side});
  broadcast(table, message::Offered{table.room.id(), {what, side}});
}

void Games::decline(Table& table, Proposal what, Side side) {
  record(table, event::Declined{what, side});
  broadcast(table, message::Declined{table.room.id(), {what, side}});
}

void Games::rematch(Table& table) {
  const Room& room = table.room;
  event::Created created{.settings = room.origin().settings, .kind = room.origin().kind};
  event::Series& series = created.series.emplace(event::Series{room.id()});
  for (const Side side : sides) {
    created.seats[other(side)] = room.seat(side);
    int& points = series.half_points[other(side)];
    if (const auto& earlier = room.origin().series) points = earlier->half_points[side];
    if (const auto& ended = room.ended()) points += half_points(ended->result, side);
  }
  const GameId next = open(std::move(created)).room.id();
  record(table, event::Rematched{next});
  tell_watchers(table, message::RematchStarted{room.id(), next});
}

void Games::end(Table& table, Result result, Reason reason) {
  const Room& room = table.room;
  const Instant now = context_.now.instant;
  event::Ended ended{result, reason, table.remaining_ms(now)};
  const bool no_show = reason == Reason::abandoned && !room.both_have_moved();
  if (room.origin().settings.rated && result != Result::aborted && !no_show) {
    ended.ratings = players_.rate_game(table.players, room.game().rules(), result);
  }
  record(table, ended);
  table.frozen_until.reset();
  const message::Ending ending{result, reason, room.game().winning_line(), ended.ratings};
  broadcast(table, message::Over{room.id(), ending, table.clock(now)});

  audience_.mark_finished(room.id().number);
  unseat(table);
  context_.monitor.game_ended(room.id(), result, reason);
  observer_.game_ended(table, ended);
}

void Games::unseat(Table& table) {
  for (const Side side : sides) {
    if (table.players[side]) std::erase(table.players[side]->tables, &table);
  }
}

GameId Games::forfeit(event::Created created, Result result) {
  stamp(created);
  const GameId id = created.id;
  const std::int64_t initial_ms = created.settings.time.value_or(TimeControl{}).initial_ms;
  auto& changes = context_.ledger.batch().games;
  changes.push_back({id.number, std::move(created)});
  changes.push_back({id.number, event::Ended{result, Reason::abandoned, {initial_ms, initial_ms}}});
  context_.monitor.game_ended(id, result, Reason::abandoned);
  return id;
}

}  // namespace inarow
