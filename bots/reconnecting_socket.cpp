#include "bots/reconnecting_socket.hpp"

#include <fmt/core.h>

#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <csignal>
#include <random>
#include <utility>

#include "bots/connection.hpp"

namespace inarow::bots {
namespace {

namespace asio = boost::asio;
using namespace std::chrono_literals;
using boost::system::error_code;
using std::chrono::steady_clock;

constexpr std::chrono::milliseconds first_pause = 250ms;
constexpr std::chrono::milliseconds longest_pause = 5s;
constexpr int first_attempts = 7;

}  // namespace

class ReconnectingSocket::Loop {
 public:
  Loop(Address address, Handlers handlers) : address_(std::move(address)), handlers_(std::move(handlers)) {
    if (address_.secure) {
      tls_.set_default_verify_paths();
      tls_.set_verify_mode(asio::ssl::verify_peer);
    }
    // Under nohup a hang-up is to be ignored.
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) signals_.add(SIGHUP);
    signals_.async_wait([this](const error_code&, int) { quit(); });
  }

 private:
  friend class ReconnectingSocket;

  void connect() {
    attempted_at_ = steady_clock::now();
    const auto opened = [this] {
      reached_ = true;
      handlers_.opened();
    };
    const auto ended = [this](const Connection::Ending& ending) { reconnect(ending); };
    connection_ = make_connection(io_, tls_, address_, {opened, handlers_.received, ended});
    connection_->open();
  }

  void reconnect(const Connection::Ending& ending) {
    connection_.reset();
    ++endings_;
    if (quitting_) return io_.stop();
    if (!reached_ && (ending.refused || endings_ == first_attempts)) {
      throw std::runtime_error(fmt::format("cannot connect to {}: {}", address_.url(), ending.cause));
    }
    handlers_.lost(ending.cause);
    // A class of bots that lost the same server should not all return in the same instant.
    std::uniform_int_distribution<std::chrono::milliseconds::rep> spread(pause_.count() / 2, pause_.count());
    // The pause counts from the last attempt's start. So one is always waiting at a server that hangs, and no
    // clock runs down during a pause when it wakes.
    const auto waited = std::chrono::floor<std::chrono::milliseconds>(steady_clock::now() - attempted_at_);
    after(std::chrono::milliseconds(spread(random_)) - waited, [this] { connect(); });
    pause_ = std::min(pause_ * 2, longest_pause);
  }

  void after(std::chrono::milliseconds pause, std::function<void()> action) {
    const auto timer = std::make_shared<asio::steady_timer>(io_, pause);
    timer->async_wait([this, timer, endings = endings_, action = std::move(action)](const error_code&) {
      if (endings == endings_ && !quitting_) action();
    });
  }

  void quit() {
    if (std::exchange(quitting_, true)) return;
    if (!connection_) return io_.stop();
    connection_->close();
  }

  Address address_;
  Handlers handlers_;
  asio::ssl::context tls_{asio::ssl::context::tls_client};
  asio::io_context io_{1};
  asio::signal_set signals_{io_, SIGINT, SIGTERM};
  std::shared_ptr<Connection> connection_;
  std::minstd_rand random_{std::random_device{}()};
  std::chrono::milliseconds pause_ = first_pause;
  steady_clock::time_point attempted_at_;
  int endings_ = 0;
  bool reached_ = false;
  bool quitting_ = false;
};

ReconnectingSocket::ReconnectingSocket(Address address, Handlers handlers)
    : loop_(std::make_unique<Loop>(std::move(address), std::move(handlers))) {}

ReconnectingSocket::~ReconnectingSocket() = default;

void ReconnectingSocket::run() {
  loop_->connect();
  loop_->io_.run();
}

void ReconnectingSocket::quit() { loop_->quit(); }

void ReconnectingSocket::send(std::string text) {
  if (loop_->connection_) loop_->connection_->send(std::move(text));
}

void ReconnectingSocket::after(std::chrono::milliseconds pause, std::function<void()> action) {
  loop_->after(pause, std::move(action));
}

void ReconnectingSocket::post(std::function<void()> action) { asio::post(loop_->io_, std::move(action)); }

void ReconnectingSocket::reset_back_off() { loop_->pause_ = first_pause; }

}  // namespace inarow::bots
