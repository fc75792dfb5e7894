#include "server/cluster/remote_nodes.hpp"

#include <algorithm>
#include <utility>

#include "engine/search/searcher.hpp"

namespace inarow::cluster {
namespace {

// The epoch is added to a search's ticket above these.
constexpr int ticket_bits = 40;

}  // namespace

RemoteNode* RemoteNodes::find(NodeId follower) const {
  for (const auto& [first_id, node] : links_) {
    if (node->channel().link().follower == follower) return node.get();
  }
  return nullptr;
}

std::optional<ConnectionId> RemoteNodes::admit(const LinkId& link) {
  std::uint64_t& latest = latest_links_[link.follower];
  if (link.number <= latest) return std::nullopt;
  latest = link.number;
  // After sixteen million links the ids wrap around.
  do {
    last_first_id_ += first_remote_connection;
  } while (!is_remote(last_first_id_) || links_.contains(last_first_id_));
  return last_first_id_;
}

void RemoteNodes::remove(const RemoteNode& node) {
  const auto is_it = [&](const auto& link) { return link.second.get() == &node; };
  const auto removed = links_.extract(std::ranges::find_if(links_, is_it));
  for (const auto& [ticket, job] : node.unanswered_searches()) hand_out(job);
}

Sink* RemoteNodes::sink_of(ConnectionId connection) {
  if (!is_remote(connection)) return &own_sink_;
  const auto found = links_.find(connection - (connection % first_remote_connection));
  return found == links_.end() ? nullptr : found->second.get();
}

void RemoteNodes::send(ConnectionId connection, std::string_view text) {
  if (Sink* sink = sink_of(connection)) sink->send(connection, text);
}

void RemoteNodes::send_update(ConnectionId connection, const Update& update) {
  if (Sink* sink = sink_of(connection)) sink->send_update(connection, update);
}

void RemoteNodes::expel(ConnectionId connection, Expulsion cause) {
  if (Sink* sink = sink_of(connection)) sink->expel(connection, cause);
}

void RemoteNodes::resume(ConnectionId connection) {
  if (Sink* sink = sink_of(connection)) sink->resume(connection);
}

void RemoteNodes::think(SearchJob job) {
  job.ticket += static_cast<std::uint64_t>(epoch_) << ticket_bits;
  hand_out(std::move(job));
}

void RemoteNodes::hand_out(SearchJob job) {
  const bool is_worth_sending = job.is_to_act && !search::moves_at_once(job.rules, job.level);
  const std::size_t chosen = is_worth_sending ? searches_++ % (links_.size() + 1) : links_.size();
  if (chosen == links_.size()) return own_opponents_.think(std::move(job));
  std::next(links_.begin(), static_cast<std::ptrdiff_t>(chosen))->second->search(std::move(job));
}

std::optional<SearchResult> RemoteNodes::claim(SearchResult result) const {
  result.ticket -= static_cast<std::uint64_t>(epoch_) << ticket_bits;
  return result.ticket >> ticket_bits == 0 ? std::optional(result) : std::nullopt;
}

}  // namespace inarow::cluster
