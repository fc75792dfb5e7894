// What a node needs from outside. As in `play`, there is no socket, thread or system clock behind this line.
#pragma once

#include <functional>
#include <memory>

#include "server/cluster/bus.hpp"
#include "server/play/ports/monitor.hpp"
#include "server/play/ports/opponents.hpp"
#include "server/play/ports/random.hpp"
#include "server/play/ports/sink.hpp"
#include "server/play/ports/store.hpp"

namespace inarow::cluster {

// Runs `work` on another thread, after all that it was given before. Then it runs `done` on the main thread,
// with what `work` threw, if anything.
using Failure = std::optional<std::string>;
using Offload = std::function<void(std::function<void()> work, std::function<void(const Failure&)> done)>;

struct OpenedStore {
  std::unique_ptr<Store> store;  // destroying it may block
  Recovered recovered;
};

struct Ports {
  NodeId self = 0;
  ReadClock clock;
  Bus* bus = nullptr;  // without one, only the leader takes players

  Lease& lease;
  Offload for_lease;
  // It blocks, and throws if it fails.
  std::function<OpenedStore(Epoch, StoreListener)> open_store;
  Offload for_store;

  Sink& sink;
  Random& random;
  Opponents& opponents;  // answers through `Node::searched`
  Monitor& monitor;
};

}  // namespace inarow::cluster
