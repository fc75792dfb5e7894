#include "bots/match/relay/sockets.hpp"

#include <fmt/core.h>

#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <csignal>
#include <deque>
#include <limits>

#include "bots/connection.hpp"

namespace inarow::match {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using asio::ip::tcp;
using boost::system::error_code;

constexpr std::size_t max_message_bytes = std::size_t{16} << 10;  // as on a server
constexpr std::size_t max_unsent_bytes = std::size_t{2} << 20;

class Outgoing final : public Channel {
 public:
  Outgoing(asio::io_context& io, asio::ssl::context& tls, const bots::Address& server, Events events)
      : url_(server.url()), events_(std::make_shared<Events>(std::move(events))) {
    const std::weak_ptr<Events> weak = events_;
    const auto opened = [weak] {
      if (const auto alive = weak.lock()) alive->opened();
    };
    const auto received = [weak](std::string_view text) {
      if (const auto alive = weak.lock()) alive->received(text);
    };
    const auto ended = [weak](const bots::Connection::Ending& ending) {
      if (const auto alive = weak.lock()) alive->closed(ending.cause);
    };
    connection_ = bots::make_connection(io, tls, server, {opened, received, ended});
    connection_->open();
  }

  ~Outgoing() override {
    events_.reset();
    connection_->close();
  }

  void send(std::string text) override { connection_->send(std::move(text)); }
  [[nodiscard]] std::string url() const override { return url_; }

 private:
  std::string url_;
  std::shared_ptr<Events> events_;
  std::shared_ptr<bots::Connection> connection_;
};

class Client : public std::enable_shared_from_this<Client> {
 public:
  Client(tcp::socket socket, Channel::Events events)
      : socket_(std::move(socket)), events_(std::move(events)) {}

  void start() {
    error_code ignored;
    socket_.next_layer().set_option(tcp::no_delay(true), ignored);
    socket_.read_message_max(max_message_bytes);
    socket_.auto_fragment(false);
    socket_.async_accept([self = shared_from_this()](const error_code& error) {
      if (!self->goes_on(error)) return;
      self->is_open_ = true;
      self->read();
      self->events_.opened();
    });
  }

  void send(std::string text) {
    if (!is_open_) return;
    unsent_bytes_ += text.size();
    if (unsent_bytes_ > max_unsent_bytes) return cut();
    unsent_.push_back(std::move(text));
    if (unsent_.size() == 1) write();
  }

  // With no further event.
  void drop() {
    has_ended_ = true;
    cut();
  }

 private:
  void cut() {
    is_open_ = false;
    error_code ignored;
    socket_.next_layer().close(ignored);
  }

  bool goes_on(const error_code& error) {
    if (error && !has_ended_) {
      drop();
      events_.closed(error.message());
    }
    return !has_ended_;
  }

  void read() {
    socket_.async_read(buffer_, [self = shared_from_this()](const error_code& error, std::size_t size) {
      if (!self->goes_on(error)) return;
      self->events_.received({static_cast<const char*>(self->buffer_.data().data()), size});
      self->buffer_.clear();
      self->read();
    });
  }

  void write() {
    socket_.async_write(asio::buffer(unsent_.front()),
                        [self = shared_from_this()](const error_code& error, std::size_t size) {
                          if (!self->goes_on(error)) return;
                          self->unsent_bytes_ -= size;
                          self->unsent_.pop_front();
                          if (!self->unsent_.empty()) self->write();
                        });
  }

  beast::websocket::stream<tcp::socket, false> socket_;
  Channel::Events events_;
  beast::flat_buffer buffer_;
  std::deque<std::string> unsent_;
  std::size_t unsent_bytes_ = 0;
  bool is_open_ = false;
  bool has_ended_ = false;
};

class Incoming final : public Channel {
 public:
  Incoming(asio::io_context& io, Events events)
      : acceptor_(std::make_shared<tcp::acceptor>(io, tcp::endpoint(asio::ip::address_v4::loopback(), 0))),
        events_(std::move(events)) {
    accept();
  }

  ~Incoming() override {
    if (client_) client_->drop();
  }

  void send(std::string text) override {
    if (client_) client_->send(std::move(text));
  }

  [[nodiscard]] std::string url() const override {
    return fmt::format("ws://127.0.0.1:{}/ws", acceptor_->local_endpoint().port());
  }

 private:
  void accept() {
    acceptor_->async_accept(
        [this, alive = std::weak_ptr(acceptor_)](const error_code& error, tcp::socket socket) {
          if (alive.expired()) return;
          if (error) throw std::runtime_error("cannot take a bot's connection: " + error.message());
          if (client_) {
            client_->drop();
            events_.closed("it connected again");
          }
          client_ = std::make_shared<Client>(std::move(socket), events_);
          client_->start();
          accept();
        });
  }

  std::shared_ptr<tcp::acceptor> acceptor_;
  Events events_;
  std::shared_ptr<Client> client_;
};

}  // namespace

struct Sockets::Loop {
  asio::ssl::context unused_tls{asio::ssl::context::tls_client};
  asio::io_context io{1};
  asio::signal_set signals{io, SIGINT, SIGTERM};
  bool interrupted = false;
};

Sockets::Sockets() : loop_(std::make_unique<Loop>()) {
  // Under nohup a hang-up is to be ignored.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) loop_->signals.add(SIGHUP);
  loop_->signals.async_wait([this](const error_code&, int) { loop_->interrupted = true; });
}

Sockets::~Sockets() = default;

std::unique_ptr<Channel> Sockets::connect(const bots::Address& server, Channel::Events events) {
  return std::make_unique<Outgoing>(loop_->io, loop_->unused_tls, server, std::move(events));
}

std::unique_ptr<Channel> Sockets::listen(Channel::Events events) {
  return std::make_unique<Incoming>(loop_->io, std::move(events));
}

void Sockets::run_one(std::chrono::milliseconds wait) { loop_->io.run_one_for(wait); }

bool Sockets::interrupted() const { return loop_->interrupted; }

void Sockets::download(const bots::Address& server, const std::string& target,
                       const std::filesystem::path& file) {
  namespace http = beast::http;
  const std::string partial = file.string() + ".partial";
  try {
    tcp::socket socket(loop_->io);
    asio::connect(socket, tcp::resolver(loop_->io).resolve(server.host, server.port));
    http::request<http::empty_body> request(http::verb::get, target, 11);
    request.set(http::field::host, server.authority);
    http::write(socket, request);

    http::response_parser<http::file_body> response;
    response.body_limit(std::numeric_limits<std::uint64_t>::max());
    error_code error;
    response.get().body().open(partial.c_str(), beast::file_mode::write, error);
    if (error) throw boost::system::system_error(error);
    beast::flat_buffer buffer;
    http::read(socket, buffer, response);
    if (response.get().result() != http::status::ok) {
      throw std::runtime_error(fmt::format("the server answered {}", response.get().result_int()));
    }
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("cannot write {}: {}", file.string(), error.what()));
  }
  std::filesystem::rename(partial, file);
}

}  // namespace inarow::match
