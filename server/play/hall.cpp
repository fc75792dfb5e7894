#include "server/play/hall.hpp"

#include <algorithm>

#include "server/play/computer.hpp"
#include "server/play/reception.hpp"

namespace inarow {

struct Hall::Parts final : GameObserver {
  Parts(const Policy& policy, Ports ports, const Recovered& recovered, Moment now)
      : context{policy, now, ports.random, ports.monitor, Ledger(ports.store, ports.sink)},
        players(context, recovered.last_player),
        games(context, players, *this, recovered.last_game),
        lobby(context, games),
        tournaments(context, players, games, recovered.last_tournament),
        computer(context, games, ports.opponents),
        reception(context, ports.sink, players, games, lobby, tournaments),
        sweeper(context.timers, [this] { sweep(); }) {}

  // Also ends what is overdue, so that a late move finds its game over.
  void advance(Moment now) {
    context.now = now;
    if (context.storage_works) context.timers.ring_until(now.instant);
  }

  // The references keep in memory the players that no room or tournament has taken up.
  std::vector<PlayerRef> install(const Loaded& loaded) {
    std::vector<PlayerRef> held;
    for (const auto& [number, player] : loaded.players) held.push_back(players.adopt(player));
    for (const auto& [number, log] : loaded.tournaments) tournaments.install(log);
    for (const auto& [number, log] : loaded.games) games.install(log);
    return held;
  }

  Director* director_of(const Table& table) {
    const auto& tournament = table.room.origin().tournament;
    return tournament ? tournaments.find(*tournament) : nullptr;
  }

  void game_started(Table& table) override {
    for (const Side side : sides) lobby.withdraw(*table.players[side]);
    if (Director* director = director_of(table)) director->game_started(table);
  }

  void game_ended(Table& table, const event::Ended& ended) override {
    for (const Side side : sides) {
      if (table.players[side]) reception.refund_finished_game(*table.players[side], ended.reason);
    }
    if (Director* director = director_of(table)) director->game_ended(table, ended);
  }

  void game_settled(Table& table) override { computer.attend(table); }

  // Downtime costs nobody: time stands still, and nothing expires until people have had time to return.
  void stop_time() {
    games.freeze_all();
    tournaments.restart_grace();
    up_since = context.now.instant;
  }

  // The date before which something untouched for `timeout` has expired.
  [[nodiscard]] std::optional<std::int64_t> expiry_date(Duration timeout) const {
    if (context.now.instant - up_since < std::min<Duration>(timeout, std::chrono::days(1)))
      return std::nullopt;
    return context.now.unix_ms - whole_ms(timeout);
  }

  void sweep() {
    const Policy& policy = context.policy;
    if (const auto date = expiry_date(policy.tournament_expiry)) tournaments.expire_unstarted(*date);
    if (const auto date = expiry_date(policy.idle_timeout)) {
      context.ledger.batch().wanted.idle_before_unix_ms = date;
      context.ledger.after_commit([this, before = *date] { games.abort_idle(before); });
    }
    const Duration period = std::min(policy.idle_timeout, policy.tournament_expiry) / 8;
    sweeper.ring_by(context.now.instant + std::clamp<Duration>(period, Millis(20), std::chrono::minutes(1)));
  }

  void answer_once_committed(TournamentId id, TournamentReader answer) {
    const Director* director = tournaments.find(id);
    auto description = director != nullptr ? std::optional(director->describe()) : std::nullopt;
    context.ledger.after_commit(
        [answer = std::move(answer), description = std::move(description)] { answer(description); });
  }

  Context context;
  Players players;
  Games games;
  Lobby lobby;
  Tournaments tournaments;
  Computer computer;
  Reception reception;
  Alarm sweeper;
  Instant up_since;
};

Hall::Hall(const Policy& policy, Ports ports, const Recovered& recovered, Moment now)
    : parts_(std::make_unique<Parts>(policy, ports, recovered, now)) {
  const auto held = parts_->install(recovered.unfinished);
  for (const auto& [number, log] : recovered.unfinished.games) {
    Table& table = *parts_->games.find(number);
    if (Director* director = parts_->director_of(table)) director->game_started(table);
  }
  parts_->stop_time();
  parts_->sweep();
}

Hall::~Hall() = default;

void Hall::connect(ConnectionId connection, std::string address) {
  parts_->reception.connect(connection, std::move(address));
}

bool Hall::receive(ConnectionId connection, std::string_view text, Moment now) {
  parts_->advance(now);
  return parts_->reception.receive(connection, text);
}

void Hall::disconnect(ConnectionId connection, Moment now) {
  parts_->advance(now);
  parts_->reception.disconnect(connection);
}

void Hall::committed(const Loaded& loaded, Moment now) {
  parts_->advance(now);
  const auto held = parts_->install(loaded);
  const BatchNumber batch = parts_->context.ledger.release();
  parts_->reception.loaded(batch, loaded);
}

void Hall::storage_changed(bool works, Moment now) {
  parts_->context.now = now;
  parts_->context.storage_works = works;
  parts_->stop_time();
  if (!works) parts_->reception.storage_failed();
}

void Hall::searched(const SearchResult& result, Moment now) {
  parts_->advance(now);
  parts_->computer.searched(result);
}

void Hall::flush(Moment now) {
  Parts& parts = *parts_;
  parts.advance(now);
  do {
    if (!parts.context.storage_works) continue;
    parts.computer.settle();
    do {
      parts.games.settle();
    } while (parts.tournaments.settle());
  } while (parts.context.ledger.flush());
}

std::optional<Instant> Hall::next_wake() const {
  return storage_works() ? parts_->context.timers.next() : std::nullopt;
}

bool Hall::has_said_hello(ConnectionId connection) const {
  return parts_->reception.has_said_hello(connection);
}

bool Hall::storage_works() const { return parts_->context.storage_works; }

bool Hall::is_idle() const { return parts_->context.ledger.is_idle(); }

Hall::Census Hall::census() const {
  const std::size_t the_sweeper = 1;
  return {parts_->games.size(), parts_->lobby.seek_count(), parts_->players.size() - levels.size(),
          parts_->context.timers.size() - the_sweeper};
}

void Hall::add_live_details(message::State& state, Moment now) {
  for (const Side side : sides) {
    auto& card = state.players[side];
    if (!card) continue;
    const PlayerRef player = parts_->players.find(card->id.number);
    card->online = player && player->online();
  }
  const Table* table = parts_->games.find(state.game);
  if (table != nullptr && table->room.turn() && table->room.game().moves() == state.moves) {
    state.clock = table->clock(now.instant);
  }
}

void Hall::read_tournament(TournamentId id, TournamentReader answer) {
  Parts& parts = *parts_;
  if (parts.tournaments.find(id) != nullptr || !parts.tournaments.could_exist(id)) {
    parts.answer_once_committed(id, std::move(answer));
    return;
  }
  parts.context.ledger.batch().wanted.tournaments.push_back(id);
  parts.context.ledger.after_commit(
      [&parts, id, answer = std::move(answer)] { parts.answer_once_committed(id, answer); });
}

}  // namespace inarow
