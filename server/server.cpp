#include "server/server.hpp"

#include <openssl/crypto.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <csignal>
#include <thread>

#include "server/backend.hpp"
#include "server/net/http/routes.hpp"
#include "server/opponents/review_pool.hpp"
#include "server/store/postgres/open.hpp"

namespace inarow {
namespace {

void prepare_process(const ServerOptions& options) {
  if (!spdlog::get("inarow")) spdlog::set_default_logger(spdlog::stderr_color_mt("inarow"));
  spdlog::set_pattern("%Y-%m-%d %H:%M:%S.%e %^%l%$ %v");
  spdlog::set_level(spdlog::level::from_str(options.log_level));

  // A closed log pipe and a file-size limit are errors to handle, not reasons to die.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  // After TLS, libnats frees a list of OpenSSL's, which OpenSSL's clean-up at exit would free again.
  OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr);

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

std::unique_ptr<Backend> open_backend(const ServerOptions& options, Network& network, Metrics& metrics) {
  if (postgres::is_url(options.database)) return open_node_backend(options, network, metrics);
  return open_lone_backend(options, network, metrics);
}

class Server {
 public:
  explicit Server(const ServerOptions& options)
      : net_policy_(options.net),
        network_(options.host, options.port),
        backend_(open_backend(options, network_, metrics_)),
        review_pool_(network_.poster()) {}

  void run() {
    Play& play = backend_->play();
    const auto routes =
        make_routes(play, backend_->history(), review_pool_, metrics_, net_policy_, network_.clock());
    network_.run(net_policy_, play, routes, metrics_);
  }

  Network& network() { return network_; }

 private:
  NetPolicy net_policy_;
  Network network_;
  Metrics metrics_;
  std::unique_ptr<Backend> backend_;
  ReviewPool review_pool_;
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
