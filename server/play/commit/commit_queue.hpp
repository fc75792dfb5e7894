// Commit, then tell: changes gather into batches, and output waits for every change made before it.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "server/play/commit/outbox.hpp"
#include "server/play/notices/notices.hpp"
#include "server/play/ports/sink.hpp"
#include "server/play/ports/store.hpp"

namespace inarow {

using BatchNumber = std::uint64_t;

// One batch is with the store while the next gathers. Output leaves in the order it came.
class CommitQueue {
 public:
  CommitQueue(Store& store, Sink& sink, Notices& notices) : store_(store), sink_(sink), notices_(notices) {}

  Batch& batch() { return gathering_.batch; }
  [[nodiscard]] std::size_t events_gathered() const {
    return gathering_.batch.games.size() + gathering_.batch.tournaments.size();
  }
  [[nodiscard]] BatchNumber batch_number() const { return gathering_number_; }
  [[nodiscard]] bool is_committed(BatchNumber number) const { return number <= committed_number_; }
  [[nodiscard]] bool is_committing() const { return gathering_number_ > committed_number_ + 1; }
  [[nodiscard]] bool is_idle() const { return !is_committing() && gathering_.empty(); }
  // Past this, connections are not read until the batch is committed.
  [[nodiscard]] bool is_full() const { return gathering_.outbox.is_full(); }

  // False in an outage, while the store retries a failed batch.
  [[nodiscard]] bool storage_works() const { return storage_works_; }
  void set_storage_works(bool works) { storage_works_ = works; }

  // A message encoded once, for any number of connections. Valid until the next `flush`.
  template <class Message>
  Outbox::Text encode(const Message& message) {
    return gathering_.outbox.encode(message);
  }
  Outbox::Text copy(std::string_view json) { return gathering_.outbox.copy(json); }
  Outbox::Text share(Update update) { return gathering_.outbox.share(std::move(update)); }
  void send(ConnectionId connection, Outbox::Text text) { gathering_.outbox.add(connection, text); }
  void send(std::span<const ConnectionId> connections, Outbox::Text text);

  template <class Message>
  void tell(ConnectionId connection, const Message& message) {
    send(connection, encode(message));
  }

  // Passes all held output, so it is only for what says nothing of any game.
  template <class Message>
  void tell_without_waiting(ConnectionId connection, const Message& message) {
    unheld_.add(connection, unheld_.encode(message));
  }

  // Posts the notice once everything recorded so far is committed and told.
  void after_commit(const Notice& notice) { gathering_.notices.push_back(notice); }
  void keep_until_committed(std::shared_ptr<const void> object);

  // Hands the gathered batch to the store, if it is free. A batch with nothing for the store is
  // released at once, and then this returns true, since its notices may make more work.
  bool flush();

  // Releases the batch that the store has committed, and returns its number.
  BatchNumber release();

 private:
  // A batch and all that waits for it.
  struct Entry {
    Batch batch;
    Outbox outbox;
    std::vector<Notice> notices;
    std::vector<std::shared_ptr<const void>> kept;

    [[nodiscard]] bool needs_store() const {
      return batch.has_changes() || !batch.wanted.empty() || batch.retention;
    }
    [[nodiscard]] bool empty() const { return !needs_store() && outbox.empty() && notices.empty(); }
    void clear();
  };

  Store& store_;
  Sink& sink_;
  Notices& notices_;
  Entry gathering_;
  Entry committing_;
  Outbox unheld_;
  BatchNumber gathering_number_ = 1;
  BatchNumber committed_number_ = 0;
  bool storage_works_ = true;
};

}  // namespace inarow
