// `Play` on the node that leads, for one epoch: the games, and the links that bring the other nodes' players.
#pragma once

#include "server/cluster/ports.hpp"
#include "server/cluster/remote_nodes.hpp"
#include "server/play/local_play.hpp"

namespace inarow::cluster {

class Leader final : public Play {
 public:
  Leader(const Policy& policy, const Ports& ports, Epoch epoch, OpenedStore opened);

  Service& service() { return play_.service(); }
  void hear(const Piece& piece, Moment now);
  void searched(const SearchResult& result);
  // Without it, a roll call never ends, and so no clock runs.
  void set_has_bus(bool has_bus) { has_bus_ = has_bus; }
  // After `stop`, on any thread. It may block.
  void close_store() { store_.reset(); }

  void connect(ConnectionId connection, const IpAddress& address) override;
  bool receive(ConnectionId connection, std::string_view text, Moment now) override;
  void disconnect(ConnectionId connection, Moment now) override { play_.disconnect(connection, now); }
  [[nodiscard]] bool has_said_hello(ConnectionId connection) const override;
  void flush(Moment now) override;
  [[nodiscard]] std::optional<Instant> next_wake() const override { return play_.next_wake(); }

  void ask(Question question, Answer<Findings> answer) override;
  [[nodiscard]] Health health() const override { return play_.health(); }
  [[nodiscard]] Census census() const override { return play_.census(); }

  void drain() override;
  void stop() override;
  [[nodiscard]] bool is_idle() const override { return play_.is_idle(); }

 private:
  void open_link(const LinkId& link, Moment now);
  void end_link(NodeId follower, std::string_view why, Moment now);
  // These four return whether they may have made more work.
  bool serve_resumed(Moment now);
  bool call_roll_if_due(Moment now);
  bool flush_links(Moment now);
  bool end_roll_call_if_answered(Moment now);

  const Ports& ports_;
  Epoch epoch_;
  RemoteNodes nodes_;
  LocalPlay play_;
  std::unique_ptr<Store> store_;  // goes first, since it reads a batch of `play`'s
  Instant next_announcement_ = Instant::min();
  Instant roll_called_at_ = Instant::min();
  bool roll_call_is_open_ = false;
  bool has_bus_ = true;
  bool is_draining_ = false;
};

}  // namespace inarow::cluster
