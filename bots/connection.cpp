#include "bots/connection.hpp"

#include <fmt/core.h>

#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/ssl.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <deque>
#include <utility>

#include "bots/tls_name.hpp"

namespace inarow::bots {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace websocket = beast::websocket;
using namespace std::chrono_literals;
using asio::ip::tcp;
using boost::system::error_code;
using TlsStream = asio::ssl::stream<tcp::socket>;

constexpr auto opening_timeout = 10s;
constexpr auto closing_timeout = 2s;
constexpr auto silence_timeout = 20s;  // Beast pings at half of it

template <typename Stream>
class ConnectionOver final : public Connection, public std::enable_shared_from_this<ConnectionOver<Stream>> {
 public:
  template <typename... Tls>
  ConnectionOver(asio::io_context& io, Address address, Events events, Tls&... tls)
      : address_(std::move(address)),
        events_(std::move(events)),
        resolver_(io),
        deadline_(io),
        socket_(io, tls...) {}

  void open() override {
    end_after(opening_timeout);
    resolver_.async_resolve(address_.host, address_.port, step([this](const auto& endpoints) {
                              asio::async_connect(tcp_socket(), endpoints,
                                                  step([this](const tcp::endpoint&) { secure(); }));
                            }));
  }

  void send(std::string text) override {
    if (!open_ || closing_) return;
    unsent_.push_back(std::move(text));
    if (unsent_.size() == 1) flush();
  }

  void close() override {
    if (!open_) return end({"closed"});
    closing_ = true;
    end_after(closing_timeout);
    if (unsent_.empty()) flush();
  }

 private:
  static constexpr bool encrypted = std::is_same_v<Stream, TlsStream>;

  // A completion handler that keeps this object alive, and goes on to `next` unless something failed.
  template <typename Next>
  auto step(Next next) {
    return [self = this->shared_from_this(), next](const error_code& error, const auto&... results) -> void {
      if (error) self->end(self->explain(error));
      if (!self->ended_) next(results...);
    };
  }

  tcp::socket& tcp_socket() { return beast::get_lowest_layer(socket_); }

  void secure() {
    error_code ignored;
    tcp_socket().set_option(tcp::no_delay(true), ignored);
    if constexpr (encrypted) {
      if (!expect_certificate_of(socket_.next_layer().native_handle(), address_.host)) {
        return end({"the host's name cannot be verified", true});
      }
      socket_.next_layer().async_handshake(TlsStream::client, step([this] { upgrade(); }));
    } else {
      upgrade();
    }
  }

  void upgrade() {
    socket_.set_option(websocket::stream_base::timeout{opening_timeout, silence_timeout, true});
    socket_.async_handshake(response_, address_.authority, address_.target, step([this] {
                              open_ = true;
                              deadline_.expires_at(asio::steady_timer::time_point::max());
                              read();
                              events_.opened();
                            }));
  }

  void read() {
    socket_.async_read(buffer_, step([this](std::size_t size) {
                         if (!closing_)
                           events_.received({static_cast<const char*>(buffer_.data().data()), size});
                         buffer_.clear();
                         read();
                       }));
  }

  void flush() {
    if (!unsent_.empty()) {
      socket_.async_write(asio::buffer(unsent_.front()), step([this](std::size_t) {
                            unsent_.pop_front();
                            flush();
                          }));
    } else if (closing_) {
      socket_.async_close(websocket::close_code::normal, step([this] { end({"closed"}); }));
    }
  }

  Ending explain(const error_code& error) {
    if (error == websocket::error::closed) {
      return {fmt::format("the server closed the connection with code {}", socket_.reason().code)};
    }
    if (error == websocket::error::upgrade_declined) {
      const unsigned status = response_.result_int();
      return {fmt::format("HTTP {} instead of a WebSocket", status), status < 500 && status != 429};
    }
    if constexpr (encrypted) {
      const long verdict = SSL_get_verify_result(socket_.next_layer().native_handle());
      if (verdict != X509_V_OK) {
        return {fmt::format("its certificate is not trusted: {}", X509_verify_cert_error_string(verdict)),
                true};
      }
      if (error.category() == asio::error::get_ssl_category())
        return {"TLS failed: " + error.message(), true};
    }
    return {error.message()};
  }

  void end_after(std::chrono::seconds limit) {
    deadline_.expires_after(limit);
    deadline_.async_wait([self = this->shared_from_this()](const error_code&) {
      // A timer that was put off may still report success.
      if (self->deadline_.expiry() <= std::chrono::steady_clock::now()) self->end({"no answer in time"});
    });
  }

  void end(const Ending& ending) {
    if (std::exchange(ended_, true)) return;
    const auto alive = this->shared_from_this();
    error_code ignored;
    resolver_.cancel();
    deadline_.cancel();
    tcp_socket().close(ignored);
    events_.ended(ending);
  }

  Address address_;
  Events events_;
  tcp::resolver resolver_;
  asio::steady_timer deadline_;
  websocket::stream<Stream, false> socket_;
  websocket::response_type response_;
  beast::flat_buffer buffer_;
  std::deque<std::string> unsent_;
  bool open_ = false;
  bool closing_ = false;
  bool ended_ = false;
};

}  // namespace

std::shared_ptr<Connection> make_connection(asio::io_context& io, asio::ssl::context& tls,
                                            const Address& address, Connection::Events events) {
  if (address.secure) return std::make_shared<ConnectionOver<TlsStream>>(io, address, std::move(events), tls);
  return std::make_shared<ConnectionOver<tcp::socket>>(io, address, std::move(events));
}

}  // namespace inarow::bots
