#include "server/cluster/leader.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <utility>

#include "server/play/time/stall_filter.hpp"

namespace inarow::cluster {
namespace {

constexpr Millis between_announcements(250);
// The event loop wakes this often anyway.
constexpr Millis between_roll_calls = StallFilter::heartbeat;
// A node that cannot keep up is never silent, but it holds every clock and its backlog grows.
constexpr Millis longest_roll_call(5000);

}  // namespace

Leader::Leader(const Policy& policy, const Ports& ports, Epoch epoch, OpenedStore opened)
    : ports_(ports),
      epoch_(epoch),
      nodes_(epoch, ports.sink, ports.opponents),
      play_(policy, {*opened.store, nodes_, ports.random, nodes_, ports.monitor}, opened.recovered,
            ports.clock),
      store_(std::move(opened.store)) {}

void Leader::connect(ConnectionId connection, const IpAddress& address) {
  play_.connect(connection, address);
}

bool Leader::receive(ConnectionId connection, std::string_view text, Moment now) {
  return play_.receive(connection, text, now);
}

bool Leader::has_said_hello(ConnectionId connection) const { return play_.has_said_hello(connection); }

void Leader::ask(Question question, Answer<Findings> answer) {
  play_.ask(std::move(question), std::move(answer));
}

void Leader::searched(const SearchResult& result) {
  if (const auto claimed = nodes_.claim(result)) service().searched(*claimed, ports_.clock());
}

void Leader::drain() {
  is_draining_ = true;
  for (const auto& [first_id, node] : nodes_.links()) node->drain();
}

void Leader::stop() {
  play_.stop();
  for (const auto& [first_id, node] : std::exchange(nodes_.links(), {})) node->channel().close();
}

// Links

void Leader::hear(const Piece& piece, Moment now) {
  const LinkId& link = piece.link;
  if (link.leader != ports_.self || link.epoch != epoch_) return;
  if (piece.sequence == 0 && !is_draining_) open_link(link, now);
  RemoteNode* node = nodes_.find(link.follower);
  if (node == nullptr) return;
  node->hear(piece, now);
  if (const auto fault = node->channel().fault()) end_link(link.follower, *fault, now);
  end_roll_call_if_answered(now);
}

void Leader::open_link(const LinkId& link, Moment now) {
  const auto first_id = nodes_.admit(link);
  if (!first_id) return;
  if (nodes_.find(link.follower) != nullptr) end_link(link.follower, "it began again", now);
  nodes_.links()[*first_id] = std::make_shared<RemoteNode>(
      *ports_.bus, link, *first_id, play_, std::bind_front(&Leader::searched, this), now.instant);
  spdlog::info("node {:x} has joined", link.follower);
}

void Leader::end_link(NodeId follower, std::string_view why, Moment now) {
  RemoteNode* node = nodes_.find(follower);
  const std::vector<ConnectionId> connections = node->connections();
  spdlog::info("node {:x} has gone, with {} connections: {}", follower, connections.size(), why);
  node->channel().close();
  nodes_.remove(*node);
  if (!connections.empty()) service().lose(connections, now);
}

// A turn's end

void Leader::flush(Moment now) {
  if (ports_.bus == nullptr) return play_.flush(now);
  if (now.instant >= next_announcement_ && !is_draining_) {
    next_announcement_ = now.instant + between_announcements;
    ports_.bus->publish(std::nullopt, encode(Announcement{ports_.self, epoch_}));
  }
  serve_resumed(now);
  do {
    play_.flush(now);
  } while (serve_resumed(now) || end_roll_call_if_answered(now) || call_roll_if_due(now) || flush_links(now));
}

bool Leader::serve_resumed(Moment now) {
  bool has_served = false;
  for (const auto& [first_id, node] : nodes_.links()) has_served |= node->serve_resumed(now);
  return has_served;
}

bool Leader::call_roll_if_due(Moment now) {
  const bool is_due = now.instant >= roll_called_at_ + between_roll_calls || service().awaits_roll_call();
  if (roll_call_is_open_ || !is_due) return false;
  roll_call_is_open_ = true;
  roll_called_at_ = now.instant;
  service().begin_roll_call(now);
  for (const auto& [first_id, node] : nodes_.links()) node->call_roll();
  return true;
}

bool Leader::end_roll_call_if_answered(Moment now) {
  const auto owes = [](const auto& link) { return link.second->owes_roll_call(); };
  if (!roll_call_is_open_ || !has_bus_ || std::ranges::any_of(nodes_.links(), owes)) return false;
  roll_call_is_open_ = false;
  service().end_roll_call(now);
  return true;
}

bool Leader::flush_links(Moment now) {
  const Health told = is_draining_ ? Health::standing_by : health();
  for (const auto& [first_id, node] : nodes_.links()) {
    Channel& channel = node->channel();
    node->tell_health(told);
    channel.flush(now.instant);
    const bool is_behind = node->owes_roll_call() && now.instant >= roll_called_at_ + longest_roll_call;
    if (channel.fault() || is_behind) {
      end_link(channel.link().follower, channel.fault().value_or("it fell too far behind"), now);
      return true;
    }
  }
  return false;
}

}  // namespace inarow::cluster
