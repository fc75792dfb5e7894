// The real `play` code on a real in-memory database, with time, commits and crashes in the test's hands.
#pragma once

#include <deque>
#include <functional>
#include <random>
#include <set>

#include "protocol/json/json_value.hpp"
#include "server/play/service.hpp"
#include "server/play/time/stall_filter.hpp"
#include "tests/server/disk.hpp"

namespace inarow::testing {

// A message from the server.
struct Heard {
  explicit Heard(std::string_view json);

  [[nodiscard]] std::string text(std::string_view field) const;
  // `path` leads through nested objects; -1 if it leads nowhere.
  [[nodiscard]] int number(std::initializer_list<std::string_view> path) const;

  JsonValue root;
};

// A list of [row, col] pairs in a message.
std::vector<Cell> cells_of(const JsonValue& moves);

class Rig final : Store, Sink, Random, Opponents, Monitor {
 public:
  explicit Rig(const Policy& policy = {}, std::uint64_t seed = 1);

  // Gets every message, as a view into the server's own buffer.
  std::function<void(ConnectionId, std::string_view)> on_send;
  // Gets every batch as the server hands it over, and again whenever it reaches the disk.
  std::function<void(const Batch&)> on_hand_over = [](const Batch& /*batch*/) {};
  std::function<void(const Batch&)> on_write = [](const Batch& /*batch*/) {};
  // A deliberate fault: batches are acknowledged first and written only with the next.
  bool tells_before_commit = false;
  std::deque<SearchJob> searches;
  std::set<ConnectionId> expelled;

  Service& service() { return *service_; }
  Disk& disk() { return disk_; }
  Database& database() { return disk_.database(); }
  [[nodiscard]] Moment now() const { return now_; }

  ConnectionId connect(const std::string& address = "192.0.2.1");
  void connect_remotely_from_now_on();
  void disconnect(ConnectionId connection);
  void say(ConnectionId connection, std::string_view json);
  [[nodiscard]] bool is_paused(ConnectionId connection) const { return paused_.contains(connection); }

  // Time passes as the process runs. A commit that is under way is held up for that long.
  void pass(Duration time);
  // Time passes without the process.
  void pause(Duration time);
  void shift_date(Duration by) { now_.unix_ms += whole_ms(by); }
  void flush() { service_->flush(now_); }
  // Flushes and commits until nothing is left to do.
  void settle();

  [[nodiscard]] bool is_committing() const { return batch_ != nullptr; }
  // The batch reaches the disk, but the server does not hear so: it may be written again, or crash.
  void write();
  void commit();
  // The batch is stored, but nothing that it wants can be read.
  void commit_without_reading();
  void fail();
  void crash();

 private:
  void commit(const Batch& batch) override;
  void send(ConnectionId connection, std::string_view text) override { on_send(connection, text); }
  void send_update(ConnectionId connection, const Update& update) override { send(connection, *update.text); }
  void expel(ConnectionId connection, Expulsion /*cause*/) override { expelled.insert(connection); }
  void resume(ConnectionId connection) override { paused_.erase(connection); }
  std::uint64_t next() override { return random_(); }
  void think(SearchJob job) override { searches.push_back(std::move(job)); }
  void committed(Duration /*took*/) override {}
  void move_told(Duration /*since_read*/) override {}
  void game_ended(GameId /*game*/, Result /*result*/, Reason /*reason*/) override {}
  void player_erased(PlayerId /*player*/) override {}
  void refused(ErrorCode /*code*/) override {}

  void write(const Batch& batch);
  void write_overdue();
  void acknowledge(const Loaded& loaded);

  Policy policy_;
  std::mt19937_64 random_;
  Disk disk_;
  Moment now_{Instant() + std::chrono::hours(1), 1'800'000'000'000};
  StallFilter stalls_;
  Instant paused_in_all_;  // the only time that the filter is shown, since `pass` has no heartbeat
  std::optional<Service> service_;
  const Batch* batch_ = nullptr;
  std::optional<Batch> overdue_;
  std::int64_t batch_number_ = 0;
  ConnectionId last_connection_ = 0;
  std::set<ConnectionId> paused_;
};

}  // namespace inarow::testing
