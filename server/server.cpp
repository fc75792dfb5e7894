#include "server/server.hpp"

#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <csignal>
#include <thread>

#include "server/net/http/routes.hpp"
#include "server/net/network.hpp"
#include "server/opponents/review_pool.hpp"
#include "server/opponents/search_pool.hpp"
#include "server/secure_random.hpp"
#include "server/store/sqlite/open.hpp"
#include "server/store/threaded_store.hpp"

namespace inarow {
namespace {

void prepare_process(const ServerOptions& options) {
  if (!spdlog::get("inarow")) spdlog::set_default_logger(spdlog::stderr_color_mt("inarow"));
  spdlog::set_pattern("%Y-%m-%d %H:%M:%S.%e %^%l%$ %v");
  spdlog::set_level(spdlog::level::from_str(options.log_level));

  // A closed log pipe and a file-size limit are errors to handle, not reasons to die.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  if (rlimit descriptors{}; getrlimit(RLIMIT_NOFILE, &descriptors) == 0) {
    descriptors.rlim_cur = descriptors.rlim_max;
    setrlimit(RLIMIT_NOFILE, &descriptors);
  }
}

void print_urls(const Network& network) {
  fmt::print("listening on {}\n", network.url());
  for (const std::string& url : network.lan_urls()) fmt::print("on your network: {}\n", url);
  std::fflush(stdout);
}

// Members are destroyed last to first: the threads stop before anything that they use goes.
class Server {
 public:
  explicit Server(const ServerOptions& options)
      : net_policy_(options.net),
        network_(options.host, options.port),
        database_(sqlite::open_file(options.database)),
        recovered_(database_->recover()),
        search_pool_(options.search_threads, network_.poster(),
                     [this](const SearchResult& result) { service_->searched(result, network_.now()); }),
        review_pool_(network_.poster()),
        store_(
            *database_, network_.poster(),
            {.committed = [this](const Loaded& loaded,
                                 std::optional<Duration> took) { committed(loaded, took); },
             .storage_changed = [this](bool works) { service_->storage_changed(works, network_.now()); }}) {
    const Recovered recovered = std::move(recovered_);
    spdlog::info("opened {} with {} paired or tournament games under way", options.database,
                 recovered.unfinished.games.size());
    service_.emplace(options.play, Service::Ports{store_, network_.sink(), random_, search_pool_, metrics_},
                     recovered, network_.now());
  }

  void run() {
    const auto routes = make_routes(*service_, store_, review_pool_, metrics_, net_policy_,
                                    [this] { return network_.now(); });
    network_.run(net_policy_, *service_, routes, metrics_);
  }

  Network& network() { return network_; }

 private:
  void committed(const Loaded& loaded, std::optional<Duration> write_took) {
    if (write_took) metrics_.committed(*write_took);
    service_->committed(loaded, network_.now());
  }

  NetPolicy net_policy_;
  Network network_;
  std::unique_ptr<Database> database_;
  Recovered recovered_;  // until the service takes it
  SecureRandom random_;
  Metrics metrics_;
  std::optional<Service> service_;
  SearchPool search_pool_;
  ReviewPool review_pool_;
  ThreadedStore store_;
};

}  // namespace

void serve(const ServerOptions& options) {
  prepare_process(options);
  Server server(options);
  // From inside the loop, so that whoever has read the address can already stop the server cleanly.
  server.network().poster()([&server] { print_urls(server.network()); });
  server.run();
}

struct BackgroundServer::Running {
  explicit Running(const ServerOptions& options)
      : server(options), url(server.network().url()), thread([this] { server.run(); }) {}

  Server server;
  std::string url;
  std::jthread thread;
};

BackgroundServer::BackgroundServer(ServerOptions options) {
  options.net.stops_on_signals = false;
  prepare_process(options);
  running_ = std::make_unique<Running>(options);
}

BackgroundServer::~BackgroundServer() { stop(); }

void BackgroundServer::stop() { running_->server.network().stop(); }

const std::string& BackgroundServer::url() const { return running_->url; }

}  // namespace inarow
