// The leader's links, as the sink and the opponents that `play` sees: output goes to the node that holds its
// connection, and searches to each node in turn.
#pragma once

#include <map>

#include "server/cluster/remote_node.hpp"

namespace inarow::cluster {

class RemoteNodes final : public Sink, public Opponents {
 public:
  using Links = std::map<ConnectionId, std::shared_ptr<RemoteNode>>;  // by their first ids

  RemoteNodes(Epoch epoch, Sink& own_sink, Opponents& own_opponents)
      : epoch_(epoch), own_sink_(own_sink), own_opponents_(own_opponents) {}

  Links& links() { return links_; }
  [[nodiscard]] RemoteNode* find(NodeId follower) const;
  // The first id for a link that has not been seen before. A stale one gets none.
  std::optional<ConnectionId> admit(const LinkId& link);
  // The others get its searches.
  void remove(const RemoteNode& node);
  // With the ticket that `play` gave its job. Nothing if an earlier leader asked for it.
  [[nodiscard]] std::optional<SearchResult> claim(SearchResult result) const;

  void send(ConnectionId connection, std::string_view text) override;
  void send_update(ConnectionId connection, const Update& update) override;
  void expel(ConnectionId connection, Expulsion cause) override;
  void resume(ConnectionId connection) override;
  void think(SearchJob job) override;

 private:
  void hand_out(SearchJob job);
  // Null if its link is over.
  Sink* sink_of(ConnectionId connection);

  Epoch epoch_;
  Sink& own_sink_;
  Opponents& own_opponents_;
  Links links_;
  std::map<NodeId, std::uint64_t> latest_links_;
  ConnectionId last_first_id_ = 0;
  std::size_t searches_ = 0;
};

}  // namespace inarow::cluster
