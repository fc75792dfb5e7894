// The one entry to `cluster`: `Play` on one of several nodes, which leads, follows, or waits to do either.
#pragma once

#include "server/cluster/bus_watch.hpp"
#include "server/cluster/callers.hpp"
#include "server/cluster/follower.hpp"
#include "server/cluster/leader.hpp"
#include "server/cluster/leadership.hpp"

namespace inarow::cluster {

// It must be flushed at least once a `StallFilter::heartbeat`, and outlive the threads behind its ports.
class Node final : public Play {
 public:
  Node(Policy policy, Ports ports) : policy_(std::move(policy)), ports_(std::move(ports)) {}

  void hear(std::string_view message);
  void searched(const SearchResult& result);

  void connect(ConnectionId connection, const IpAddress& address) override;
  bool receive(ConnectionId connection, std::string_view text, Moment now) override;
  void disconnect(ConnectionId connection, Moment now) override { callers_.disconnect(connection, now); }
  [[nodiscard]] bool has_said_hello(ConnectionId connection) const override;
  void flush(Moment now) override;
  [[nodiscard]] std::optional<Instant> next_wake() const override;

  void ask(Question question, Answer<Findings> answer) override;
  [[nodiscard]] Health health() const override;
  [[nodiscard]] Census census() const override;

  void drain() override;
  void stop() override;
  [[nodiscard]] bool is_idle() const override;

 private:
  enum class Stage : std::uint8_t { serving, draining, stopped };

  void hear(const Echo& echo, Moment now);
  void hear(const Announcement& announcement, Moment now);
  void hear(const Piece& piece, Moment now);
  void stop_following(std::string_view why);

  void advance_leadership(Moment now);
  void begin_term(Epoch epoch);
  StoreListener listener_for(std::uint64_t term);
  void lead(OpenedStore opened);
  // Comes before anything that could make the leader speak. Returns null once its lease has lapsed.
  Leader* rightful_leader(Moment now);
  void end_term();

  Policy policy_;
  Ports ports_;
  Stage stage_ = Stage::serving;
  BusWatch bus_watch_{ports_.bus, ports_.self};
  Leadership leadership_{ports_};
  Callers callers_{ports_.sink};

  std::optional<Follower> follower_;
  std::uint64_t last_link_ = 0;

  // A term lasts from taking the lease, through recovery and leading, until its store is closed.
  std::optional<Epoch> term_epoch_;
  std::uint64_t terms_ = 0;
  OpenedStore opening_;  // the other thread's, during recovery
  std::unique_ptr<Leader> leader_;
  std::unique_ptr<Leader> former_leader_;  // while its store closes

  Instant next_complaint_ = Instant::min();
};

}  // namespace inarow::cluster
