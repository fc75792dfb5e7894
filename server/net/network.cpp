#include "server/net/network.hpp"

#include <spdlog/spdlog.h>

#include <boost/asio/signal_set.hpp>
#include <csignal>
#include <sstream>

#include "server/net/addresses/lan_addresses.hpp"
#include "server/net/connections/listener.hpp"
#include "server/net/connections/timeout_checker.hpp"
#include "server/net/http/http_connection.hpp"
#include "server/net/loop/event_loop.hpp"
#include "server/net/websocket/dependencies.hpp"
#include "server/net/websocket/websocket_sink.hpp"

namespace inarow {

// What must exist before `play` does.
struct Network::Parts {
  Parts(const std::string& host, std::uint16_t port) : listener(io, host, port) {}

  // Other threads only post to it, so sockets need no locks.
  asio::io_context io{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE_IO};
  ProcessClock clock;
  Listener listener;
  WebSocketSink sink;
  std::function<void()> begin_shutdown;  // while it runs
};

Network::Network(const std::string& host, std::uint16_t port) : parts_(std::make_unique<Parts>(host, port)) {}

Network::~Network() = default;

std::string Network::url() const {
  std::ostringstream url;
  url << "http://" << parts_->listener.endpoint();
  return url.str();
}

std::vector<std::string> Network::lan_urls() const {
  std::vector<std::string> urls;
  const auto endpoint = parts_->listener.endpoint();
  if (!endpoint.address().is_unspecified()) return urls;
  for (const std::string& address : lan_addresses()) {
    urls.push_back(fmt::format("http://{}:{}", address, endpoint.port()));
  }
  return urls;
}

ReadClock Network::clock() {
  return [&clock = parts_->clock] { return clock.now(); };
}

Sink& Network::sink() { return parts_->sink; }

Post Network::poster() {
  return [&io = parts_->io](std::function<void()> task) { asio::post(io, std::move(task)); };
}

// Handlers that are still pending at the end refer to these locals, but they are only destroyed, never run.
void Network::run(const NetPolicy& policy, Play& play, std::span<const Route> routes, Metrics& metrics) {
  ConnectionRegistry registry;
  TimeoutChecker timeout_checker(parts_->io, parts_->clock, policy, registry);
  Shutdown shutdown(registry);
  const TrustedProxies proxies(policy.trusted_proxies);
  AddressLimits limits(policy, proxies);
  FairShares shares(policy, [&metrics] { metrics.delayed(); });
  Encoder encoder(poster());
  BatchedCalls calls(policy.io_uring);
  SocketPoller poller(parts_->io, calls);
  FlushQueue flush_queue(calls);
  ServiceLink service_link(policy, play, parts_->sink, limits, shutdown, metrics);
  const WebSocketDependencies websocket{parts_->clock, policy,      registry,    shares,
                                        poller,        flush_queue, service_link};
  const HttpDependencies http{parts_->clock, policy,  registry, proxies,  limits,
                              shares,        encoder, routes,   websocket};

  parts_->listener.start([&http](Socket socket) { serve_http(http, std::move(socket)); });
  parts_->begin_shutdown = [this, &shutdown, &play] {
    spdlog::info("stopping");
    parts_->listener.stop();
    shutdown.begin(parts_->clock.now().instant);
    play.drain();
  };
  // Not sooner, so that these signals end a long upgrade of the database at once.
  asio::signal_set stop_signals(parts_->io);
  if (policy.stops_on_signals) {
    stop_signals.add(SIGINT);
    stop_signals.add(SIGTERM);
    stop_signals.async_wait([this](error_code, int) { parts_->begin_shutdown(); });
  }
  EventLoop(parts_->io, parts_->clock, play, shares, flush_queue, shutdown).run();
}

void Network::stop() {
  poster()([this] { parts_->begin_shutdown(); });
}

}  // namespace inarow
