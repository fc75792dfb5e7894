#include "tests/server/cluster/machine.hpp"

#include "tests/server/audit.hpp"

namespace inarow::testing {

class Machine::TermStore final : public Store {
 public:
  TermStore(Machine& machine, Epoch epoch, StoreListener listener)
      : machine_(machine), epoch_(epoch), listener_(std::move(listener)) {}

  void commit(const Batch& batch) override { machine_.commit(epoch_, batch, listener_, false); }

 private:
  Machine& machine_;
  Epoch epoch_;
  StoreListener listener_;
};

Machine::Machine(Surroundings& world, NodeId id) : world_(world), id_(id) {
  const auto open_store = [this](Epoch epoch, StoreListener listener) {
    return cluster::OpenedStore{std::make_unique<TermStore>(*this, epoch, std::move(listener)),
                                database().disk.database().recover()};
  };
  node_.emplace(Policy{}, cluster::Ports{.self = id,
                                         .clock = [this] { return now(); },
                                         .bus = this,
                                         .lease = *this,
                                         .for_lease = offload(&Machine::lease_is_slow_until_),
                                         .open_store = open_store,
                                         .for_store = offload(&Machine::paused_until_),
                                         .sink = *this,
                                         .random = *this,
                                         .opponents = *this,
                                         .monitor = *this});
  world_.bus.subscribers[id] = [this](const std::string& message) {
    posted_.emplace_back([this, message] { node_->hear(message); });
    take_turn();
  };
}

Machine::~Machine() { world_.bus.subscribers.erase(id_); }

Moment Machine::now() {
  constexpr std::int64_t first_unix_ms = 1'800'000'000'000;
  const Instant real = world_.schedule.now();
  return stalls_.read(real - missed_, first_unix_ms + whole_ms(real.time_since_epoch()));
}

void Machine::pause_unawares(Duration time) {
  pause(time);
  missed_ += time;
  lease_is_slow_until_ = paused_until_ + Lease::length;
}

void Machine::terminate() {
  is_draining_ = true;
  node_->drain();
}

void Machine::take_turn() {
  if (!is_running()) return;
  for (; !posted_.empty(); posted_.pop_front()) posted_.front()();
  node_->flush(now());
  if (!is_draining_ || has_stopped_ || !node_->is_idle()) return;
  has_stopped_ = true;
  node_->stop();
}

void Machine::post_after(Duration delay, std::function<void()> task) {
  world_.schedule.at(world_.schedule.now() + delay, [weak = weak_from_this(), task = std::move(task)] {
    const auto self = weak.lock();
    if (!self) return;
    self->posted_.push_back(task);
    self->take_turn();
  });
}

// The database

FencedDisk& Machine::database() {
  if (world_.schedule.now() < database_is_back_at_) throw std::runtime_error("cut off");
  return world_.database;
}

cluster::Offload Machine::offload(Instant Machine::* slow_until) {
  return [this, slow_until](const std::function<void()>& work,
                            const std::function<void(const cluster::Failure&)>& done) {
    const auto run = [this, work, done, slow_until] {
      cluster::Failure failure;
      try {
        work();
      } catch (const std::runtime_error& error) {
        expect(error.what() == std::string_view("cut off"), error.what());
        failure = error.what();
      }
      const Duration held_up = std::max(this->*slow_until - world_.schedule.now(), Duration::zero());
      post_after(held_up + Millis(world_.dice.below(10)), [done, failure] { done(failure); });
    };
    post_after(Millis(world_.dice.below(10)), run);
  };
}

// A write that has been sent reaches the database whatever becomes of its process.
void Machine::commit(Epoch epoch, const Batch& batch, const StoreListener& listener, bool is_retry) {
  if (const Duration outage = database_is_back_at_ - world_.schedule.now(); outage > Duration::zero()) {
    post_after({}, [listener] { listener.storage_changed(false); });
    return post_after(outage, [=, this] { commit(epoch, batch, listener, true); });
  }
  const Millis travel(world_.dice.below(world_.dice.chance(2) ? 600 : 10));
  world_.schedule.at(world_.schedule.now() + travel, [=, &world = world_, id = id_, weak = weak_from_this()] {
    const auto loaded = world.database.commit(id, epoch, batch);
    const auto self = weak.lock();
    if (!self) return;
    self->post_after(Millis(1), [=] {
      if (!loaded) return listener.deposed();
      if (is_retry) listener.storage_changed(true);
      listener.committed(*loaded);
    });
  });
}

// The bus, the sockets and the search

void Machine::publish(std::optional<NodeId> to, std::string message) {
  expect(message.size() <= max_message_bytes(), "a message is too large for the bus");
  world_.bus.publish(id_, to, message);
}

bool Machine::is_reading(ConnectionId connection) const {
  return is_running() && !is_draining_ && !unread_.contains(connection);
}

void Machine::connect(ConnectionId connection) {
  connections_.insert(connection);
  node_->connect(connection, parse_address("192.0.2.1").value());
}

void Machine::say(ConnectionId connection, std::string_view text) {
  if (!node_->receive(connection, text, now())) unread_.insert(connection);
}

void Machine::disconnect(ConnectionId connection) {
  if (connections_.erase(connection) == 0) return;
  node_->disconnect(connection, now());
  world_.on_close(connection);
}

void Machine::send(ConnectionId connection, std::string_view text) {
  if (connections_.contains(connection)) world_.on_send(connection, text);
}

void Machine::expel(ConnectionId connection, Expulsion cause) {
  if (cause == Expulsion::interrupted) ++world_.sightings["an interrupted connection"];
  post_after({}, [this, connection] { disconnect(connection); });
}

void Machine::think(SearchJob job) {
  const SearchResult result{job.game, job.ticket, Cell{world_.dice.below(3), world_.dice.below(3)}};
  post_after(Millis(world_.dice.below(300)), [this, result] { node_->searched(result); });
}

}  // namespace inarow::testing
