// The games in memory: recording what happens to them, telling everyone, and keeping their time.
#pragma once

#include <unordered_map>
#include <vector>

#include "server/play/audience.hpp"
#include "server/play/players.hpp"
#include "server/play/table.hpp"

namespace inarow {

class GameObserver {
 public:
  virtual ~GameObserver() = default;

  virtual void game_started(Table& table) = 0;
  virtual void game_ended(Table& table, const event::Ended& ended) = 0;
  // The game is being played, its turn has begun and its time is running.
  virtual void game_settled(Table& table) = 0;
};

// A `Table` stays where it is until a `settle` finds it idle and wholly committed.
class Games {
 public:
  Games(Context& context, Players& players, GameObserver& observer, Number last_game)
      : context_(context), players_(players), observer_(observer), last_game_(last_game) {}

  Table* find(Number number);
  Table* find(GameId id);
  [[nodiscard]] bool could_exist(GameId id) const { return id.number <= last_game_; }
  [[nodiscard]] std::size_t size() const { return tables_.size(); }
  Audience& audience() { return audience_; }

  // Its players must be in memory. A game that is already here stays as it is.
  Table& install(const GameLog& log);

  // These record a legal change and tell players and watchers. `created` gets its id and date here.
  Table& open(event::Created created);
  void join(Table& table, const PlayerRef& player);
  void play(Table& table, Cell cell);
  void offer(Table& table, Proposal what, Side side);
  void decline(Table& table, Proposal what, Side side);
  void rematch(Table& table);
  void end(Table& table, Result result, Reason reason);

  // Stores a game that nobody plays or hears of.
  GameId forfeit(event::Created created, Result result);

  void tell_state(const Table& table, const Session& session);
  void tell_presence(const Player& player, bool online);

  // Stops time in every game, after a restart or around a storage outage.
  void freeze_all();
  void abort_idle(std::int64_t before_unix_ms);

  // Asks the next `settle` to look at a game whose circumstances changed.
  void unsettle(Table& table);
  // Starts clocks, ends games whose time is up, sets alarms and lets idle rooms leave memory.
  void settle();

 private:
  Table& add(Room&& room);
  static void seat(Table& table, Side side, const PlayerRef& player);
  static void unseat(Table& table);
  void stamp(event::Created& created);
  void record(Table& table, GameEvent event);
  void begin_turn(Table& table);
  void announce(Table& table);
  void thaw(Table& table);
  void keep_time(Table& table);
  [[nodiscard]] bool is_idle(const Table& table) const;

  template <class Message>
  void broadcast(const Table& table, const Message& message) {
    send_all(table, context_.ledger.encode(message));
  }
  void send_all(const Table& table, Ledger::Text text);
  template <class Message>
  void tell_watchers(const Table& table, const Message& message);
  void send_watchers(const Table& table, Ledger::Text text);

  Context& context_;
  Players& players_;
  GameObserver& observer_;
  Number last_game_;
  std::unordered_map<Number, Table> tables_;
  std::vector<Table*> unsettled_;
  Audience audience_;
};

}  // namespace inarow
