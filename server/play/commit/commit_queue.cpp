#include "server/play/commit/commit_queue.hpp"

#include <utility>

namespace inarow {

void CommitQueue::send(std::span<const ConnectionId> connections, Outbox::Text text) {
  for (const ConnectionId connection : connections) send(connection, text);
}

void CommitQueue::keep_until_committed(std::shared_ptr<const void> object) {
  gathering_.kept.push_back(std::move(object));
}

bool CommitQueue::flush() {
  unheld_.empty_into(sink_);
  if (is_committing() || gathering_.empty()) return false;
  std::swap(gathering_, committing_);
  ++gathering_number_;
  if (committing_.needs_store()) {
    store_.commit(committing_.batch);
    return false;
  }
  release();
  return true;
}

BatchNumber CommitQueue::release() {
  ++committed_number_;
  unheld_.empty_into(sink_);
  committing_.outbox.empty_into(sink_);
  for (const Notice& notice : committing_.notices) notices_.post(notice);
  committing_.clear();
  return committed_number_;
}

// Keeps the buffers that every batch fills.
void CommitQueue::Entry::clear() {
  batch.players.clear();
  batch.games.clear();
  batch.tournaments.clear();
  batch.names.clear();
  batch.address_bans.clear();
  batch.wanted = {};
  batch.retention.reset();
  notices.clear();
  kept.clear();
}

}  // namespace inarow
