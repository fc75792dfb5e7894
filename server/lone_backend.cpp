// The backend of a server that has an SQLite file to itself.
#include <spdlog/spdlog.h>

#include "server/backend.hpp"
#include "server/opponents/search_pool.hpp"
#include "server/play/local_play.hpp"
#include "server/secure_random.hpp"
#include "server/store/sqlite/open.hpp"
#include "server/store/threaded_history.hpp"
#include "server/store/writer_thread.hpp"

namespace inarow {
namespace {

// Members are destroyed last to first: the threads stop before anything that they use goes.
class LoneBackend final : public Backend {
 public:
  LoneBackend(const ServerOptions& options, Network& network, Metrics& metrics,
              std::unique_ptr<Database> database, const Recovered& recovered)
      : clock_(network.clock()),
        database_(std::move(database)),
        search_pool_(options.search_threads, network.poster(),
                     [this](const SearchResult& result) { play_->service().searched(result, clock_()); }),
        history_(*database_, network.poster()),
        writer_(
            *database_, network.poster(), metrics,
            {.committed = [this](const Loaded& loaded) { play_->service().committed(loaded, clock_()); },
             .storage_changed = [this](bool works) { play_->service().storage_changed(works, clock_()); }}) {
    play_.emplace(options.play, Service::Ports{writer_, network.sink(), random_, search_pool_, metrics},
                  recovered, clock_);
  }

  Play& play() override { return *play_; }
  History& history() override { return history_; }

 private:
  ReadClock clock_;
  std::unique_ptr<Database> database_;
  SecureRandom random_;
  std::optional<LocalPlay> play_;
  SearchPool search_pool_;
  ThreadedHistory history_;
  WriterThread writer_;
};

}  // namespace

std::unique_ptr<Backend> open_lone_backend(const ServerOptions& options, Network& network, Metrics& metrics) {
  auto database = sqlite::open_file(options.database);
  const Recovered recovered = database->recover();
  spdlog::info("opened {} with {} paired or tournament games under way", options.database,
               recovered.unfinished.games.size());
  return std::make_unique<LoneBackend>(options, network, metrics, std::move(database), recovered);
}

}  // namespace inarow
