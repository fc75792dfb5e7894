// One process of a simulated cluster: the real `Node`, with simulated threads, sockets and clock around it.
#pragma once

#include <deque>
#include <set>

#include "server/cluster/node.hpp"
#include "server/play/time/stall_filter.hpp"
#include "tests/server/cluster/services.hpp"

namespace inarow::testing {

// What all the machines share.
struct Surroundings {
  explicit Surroundings(std::uint64_t seed) : dice(seed), random(seed) {}

  Dice dice;
  std::mt19937_64 random;
  Sightings sightings;
  Schedule schedule;
  FencedDisk database{schedule, sightings};
  LossyBus bus{schedule, dice};
  std::function<void(ConnectionId, std::string_view)> on_send;
  std::function<void(ConnectionId)> on_close;
};

// Destroying it is a SIGKILL.
class Machine final : public std::enable_shared_from_this<Machine>,
                      cluster::Bus,
                      Lease,
                      Sink,
                      Random,
                      Opponents,
                      Monitor {
 public:
  Machine(Surroundings& world, NodeId id);
  ~Machine() override;

  [[nodiscard]] NodeId id() const { return id_; }
  cluster::Node& node() { return *node_; }
  [[nodiscard]] bool is_running() const { return world_.schedule.now() >= paused_until_; }
  [[nodiscard]] const std::set<ConnectionId>& connections() const { return connections_; }
  [[nodiscard]] bool is_reading(ConnectionId connection) const;

  void connect(ConnectionId connection);
  void say(ConnectionId connection, std::string_view text);
  void disconnect(ConnectionId connection);
  // Runs what waited, and ends the turn.
  void take_turn();

  // As SIGSTOP does.
  void pause(Duration time) { paused_until_ = world_.schedule.now() + time; }
  // As a virtual machine whose clocks miss the pause, so that it still trusts its lease. Its next calls about
  // the lease are slow, too.
  void pause_unawares(Duration time);
  void cut_off_from_database(Duration time) { database_is_back_at_ = world_.schedule.now() + time; }
  void terminate();
  [[nodiscard]] bool has_exited() const { return has_stopped_ && node_->is_idle(); }

 private:
  class TermStore;

  Moment now();
  // On the main thread, unless the process has died by then.
  void post_after(Duration delay, std::function<void()> task);
  cluster::Offload offload(Instant Machine::* slow_until);
  FencedDisk& database();
  void commit(Epoch epoch, const Batch& batch, const StoreListener& listener, bool is_retry);

  void publish(std::optional<NodeId> to, std::string message) override;
  [[nodiscard]] std::size_t max_message_bytes() const override { return 600; }
  std::optional<Epoch> take() override { return database().take(id_); }
  bool renew(Epoch epoch) override { return database().renew(id_, epoch); }
  void give_up(Epoch epoch) override { database().give_up(id_, epoch); }
  bool check_in(bool has_bus) override { return database().check_in(id_, has_bus); }
  void send(ConnectionId connection, std::string_view text) override;
  void send_update(ConnectionId connection, const Update& update) override { send(connection, *update.text); }
  void expel(ConnectionId connection, Expulsion cause) override;
  void resume(ConnectionId connection) override { unread_.erase(connection); }
  std::uint64_t next() override { return world_.random(); }
  void think(SearchJob job) override;
  void committed(Duration /*took*/) override {}
  void move_told(Duration /*since_read*/) override {}
  void game_ended(GameId /*game*/, Result /*result*/, Reason /*reason*/) override {}
  void player_erased(PlayerId /*player*/) override {}
  void refused(ErrorCode /*code*/) override {}

  Surroundings& world_;
  NodeId id_;
  StallFilter stalls_;
  Duration missed_{};
  Instant paused_until_;
  Instant lease_is_slow_until_;
  Instant database_is_back_at_;
  std::deque<std::function<void()>> posted_;
  std::set<ConnectionId> connections_;
  std::set<ConnectionId> unread_;
  bool is_draining_ = false;
  bool has_stopped_ = false;
  std::optional<cluster::Node> node_;
};

}  // namespace inarow::testing
