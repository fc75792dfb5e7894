// The backend of one of the nodes that share a PostgreSQL database, and perhaps a bus.
#include <spdlog/spdlog.h>

#include "server/backend.hpp"
#include "server/cluster/nats_bus.hpp"
#include "server/cluster/node.hpp"
#include "server/opponents/search_pool.hpp"
#include "server/secure_random.hpp"
#include "server/store/postgres/open.hpp"
#include "server/store/threaded_history.hpp"
#include "server/store/writer_thread.hpp"
#include "server/worker.hpp"

namespace inarow {
namespace {

// The store of one term as leader.
class TermStore final : public Store {
 public:
  TermStore(std::unique_ptr<Database> database, const Post& post, Monitor& monitor, StoreListener listener)
      : database_(std::move(database)), writer_(*database_, post, monitor, std::move(listener)) {}

  void commit(const Batch& batch) override { writer_.commit(batch); }

 private:
  std::unique_ptr<Database> database_;
  WriterThread writer_;
};

// Members are destroyed last to first: the threads stop before anything that they use goes.
class NodeBackend final : public Backend {
 public:
  NodeBackend(const ServerOptions& options, Network& network, Metrics& metrics)
      : post_(network.poster()),
        metrics_(metrics),
        self_(static_cast<NodeId>(random_.next() >> 1)),
        database_(postgres::open(options.database, self_)),
        bus_(connect_if_given(options.bus)),
        search_pool_(options.search_threads, post_,
                     [this](const SearchResult& result) { node_->searched(result); }),
        history_(database_->queries(), post_) {
    spdlog::info("opened {} as node {:x}", database_->description(), self_);
    node_.emplace(options.play, cluster::Ports{.self = self_,
                                               .clock = network.clock(),
                                               .bus = bus_.get(),
                                               .lease = database_->lease(),
                                               .for_lease = offload_to(lease_thread_),
                                               .open_store = std::bind_front(&NodeBackend::open_store, this),
                                               .for_store = offload_to(store_thread_),
                                               .sink = network.sink(),
                                               .random = random_,
                                               .opponents = search_pool_,
                                               .monitor = metrics});
  }

  Play& play() override { return *node_; }
  History& history() override { return history_; }

 private:
  // A node gives each of its two threads one job at a time.
  static constexpr std::size_t max_waiting_jobs = 2;

  std::unique_ptr<cluster::Bus> connect_if_given(const cluster::BusOptions& options) {
    if (!options.address) return nullptr;
    return cluster::connect_to_nats(options, database_->cluster_name(), self_, [this](std::string message) {
      post_([this, message = std::move(message)] { node_->hear(message); });
    });
  }

  cluster::Offload offload_to(Worker& thread) {
    return [this, &thread](const std::function<void()>& work,
                           const std::function<void(const cluster::Failure&)>& done) {
      thread.add([this, work, done] {
        cluster::Failure failure;
        try {
          work();
        } catch (const std::exception& error) {
          failure = error.what();
        }
        post_([done, failure] { done(failure); });
      });
    };
  }

  cluster::OpenedStore open_store(Epoch epoch, StoreListener listener) {
    auto database = database_->open_to_lead(epoch);
    Recovered recovered = database->recover();
    return {std::make_unique<TermStore>(std::move(database), post_, metrics_, std::move(listener)),
            std::move(recovered)};
  }

  Post post_;
  Metrics& metrics_;
  SecureRandom random_;
  NodeId self_;
  std::unique_ptr<SharedDatabase> database_;
  std::unique_ptr<cluster::Bus> bus_;
  std::optional<cluster::Node> node_;
  SearchPool search_pool_;
  ThreadedHistory history_;
  Worker lease_thread_{max_waiting_jobs, 0};
  Worker store_thread_{max_waiting_jobs, 0};
};

}  // namespace

std::unique_ptr<Backend> open_node_backend(const ServerOptions& options, Network& network, Metrics& metrics) {
  return std::make_unique<NodeBackend>(options, network, metrics);
}

}  // namespace inarow
