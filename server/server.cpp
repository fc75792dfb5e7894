#include "server/server.hpp"

#include <openssl/rand.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <boost/asio/signal_set.hpp>
#include <csignal>

#include "server/net/gateway.hpp"
#include "server/net/listener.hpp"
#include "server/net/moment.hpp"
#include "server/opponents/search_pool.hpp"
#include "server/store/sqlite/open.hpp"
#include "server/store/threaded_store.hpp"

namespace inarow {
namespace {

class SecureRandom final : public Random {
 public:
  std::uint64_t next() override {
    if (left_ == 0) {
      if (RAND_bytes(reinterpret_cast<unsigned char*>(pool_.data()), sizeof pool_) != 1) {
        throw std::runtime_error("the system has no randomness to give");
      }
      left_ = pool_.size();
    }
    return pool_[--left_];
  }

 private:
  std::array<std::uint64_t, 128> pool_{};
  std::size_t left_ = 0;
};

void prepare_process(const ServerOptions& options) {
  spdlog::set_default_logger(spdlog::stderr_color_mt("inarow"));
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

void print_addresses(const asio::ip::tcp::endpoint& endpoint) {
  const std::string host = endpoint.address().to_string();
  fmt::print("listening on http://{}:{}\n", endpoint.address().is_v6() ? "[" + host + "]" : host,
             endpoint.port());
  if (endpoint.address().is_unspecified()) {
    for (const std::string& address : lan_addresses()) {
      fmt::print("on your network: http://{}:{}\n", address, endpoint.port());
    }
  }
  std::fflush(stdout);
}

// Members are destroyed last to first: the threads stop before anything that they use goes.
class Server {
 public:
  explicit Server(const ServerOptions& options)
      : listener_(io_, options.host, options.port),
        database_(sqlite::open_file(options.database)),
        recovered_(database_->recover()),
        gateway_(io_, options.net, metrics_),
        pool_(options.search_threads, poster(),
              [this](const SearchResult& result) { service_->searched(result, this_moment()); }),
        store_(*database_, poster(),
               {.committed = [this](const Loaded& loaded,
                                    std::optional<Duration> took) { committed(loaded, took); },
                .storage_changed = [this](bool works) { service_->storage_changed(works, this_moment()); }}) {
    const Recovered recovered = std::move(recovered_);
    spdlog::info("opened {} with {} unfinished games", options.database, recovered.unfinished.games.size());
    service_.emplace(options.play, Service::Ports{store_, gateway_, random_, pool_, metrics_}, recovered,
                     this_moment());
    routes_.emplace(*service_, store_, pool_, metrics_, options.net.web_root);
    gateway_.open(*service_, *routes_);
  }

  void run() {
    signals_.async_wait([this](Fault, int) {
      spdlog::info("stopping");
      listener_.stop();
      gateway_.shut_down();
    });
    listener_.start([this](Socket socket) { gateway_.accepted(std::move(socket)); });
    print_addresses(listener_.endpoint());
    gateway_.run();
  }

 private:
  Post poster() {
    return [this](std::function<void()> task) { asio::post(io_, std::move(task)); };
  }

  void committed(const Loaded& loaded, std::optional<Duration> write_took) {
    if (write_took) metrics_.committed(*write_took);
    service_->committed(loaded, this_moment());
  }

  // Other threads only post to it, so sockets need no locks.
  asio::io_context io_{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE_IO};
  asio::signal_set signals_{io_, SIGINT, SIGTERM};
  Listener listener_;
  std::unique_ptr<Database> database_;
  Recovered recovered_;  // until the service takes it
  SecureRandom random_;
  Metrics metrics_;
  Gateway gateway_;
  std::optional<Service> service_;
  std::optional<Routes> routes_;
  SearchPool pool_;
  ThreadedStore store_;
};

}  // namespace

void serve(const ServerOptions& options) {
  prepare_process(options);
  Server(options).run();
}

}  // namespace inarow
