// Commit, then tell: changes gather into batches, and output waits for every change made before it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "protocol/json_writer.hpp"
#include "server/play/ports.hpp"
#include "server/play/store.hpp"

namespace inarow {

using BatchNumber = std::uint64_t;

// One batch is with the store while the next gathers. Output leaves in the order it came.
class Ledger {
 public:
  // A message encoded once, for any number of connections. Valid until the next `flush`.
  struct Text {
    std::size_t start = 0;
    std::size_t size = 0;
  };

  Ledger(Store& store, Sink& sink) : store_(store), sink_(sink) {}

  Batch& batch() { return gathering_.batch; }
  [[nodiscard]] BatchNumber batch_number() const { return gathering_number_; }
  [[nodiscard]] bool is_committed(BatchNumber number) const { return number <= committed_number_; }
  [[nodiscard]] bool is_idle() const { return !committing_now() && gathering_.empty(); }

  // Past this, connections are not read until the batch is committed.
  [[nodiscard]] bool is_full() const;

  template <class Message>
  Text encode(const Message& message) {
    const std::size_t start = gathering_.text.size();
    JsonWriter(gathering_.text).value(message);
    return {start, gathering_.text.size() - start};
  }

  void send(ConnectionId connection, Text text) { gathering_.deliveries.push_back({connection, text}); }

  template <class Message>
  void tell(ConnectionId connection, const Message& message) {
    send(connection, encode(message));
  }

  // Runs once everything recorded so far is committed and told.
  void after_commit(std::function<void()> action) { gathering_.actions.push_back(std::move(action)); }

  // Hands the gathered batch to the store, if it is free. A batch with nothing for the store is
  // released at once, and then this returns true, since its actions may have made more work.
  bool flush();

  // Releases the batch that the store has committed, and returns its number.
  BatchNumber release();

 private:
  struct Delivery {
    ConnectionId connection = 0;
    Text text;
  };

  struct Entry {
    Batch batch;
    std::string text;
    std::vector<Delivery> deliveries;
    std::vector<std::function<void()>> actions;

    [[nodiscard]] bool needs_store() const { return batch.has_changes() || !batch.wanted.empty(); }
    [[nodiscard]] bool empty() const { return !needs_store() && text.empty() && actions.empty(); }
    void clear();
  };

  [[nodiscard]] bool committing_now() const { return gathering_number_ > committed_number_ + 1; }

  Store& store_;
  Sink& sink_;
  Entry gathering_;
  Entry committing_;
  BatchNumber gathering_number_ = 1;
  BatchNumber committed_number_ = 0;
};

}  // namespace inarow
