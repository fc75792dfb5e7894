#include "cli/http_post.hpp"

#include <fmt/core.h>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/use_future.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

#include "bots/tls_name.hpp"

namespace inarow::cli {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::use_awaitable;
using asio::ip::tcp;
using Request = http::request<http::string_body>;

// Longer than the server takes to give up on its own answer.
constexpr std::chrono::seconds patience(35);

class Exchange {
 public:
  Exchange(asio::io_context& io, bots::Address server, Request request)
      : server_(std::move(server)), request_(std::move(request)), resolver_(io), stream_(io, tls_) {}

  asio::awaitable<HttpAnswer> run() {
    const auto endpoints = co_await resolver_.async_resolve(server_.host, server_.port, use_awaitable);
    co_await asio::async_connect(stream_.next_layer(), endpoints, use_awaitable);
    if (!server_.secure) co_return co_await ask(stream_.next_layer());
    tls_.set_default_verify_paths();
    stream_.set_verify_mode(asio::ssl::verify_peer);
    if (!bots::expect_certificate_of(stream_.native_handle(), server_.host))
      throw std::runtime_error("the host's name cannot be verified");
    co_await stream_.async_handshake(asio::ssl::stream_base::client, use_awaitable);
    co_return co_await ask(stream_);
  }

  // What to tell the user when no answer came.
  [[nodiscard]] std::runtime_error failure(std::string_view cause) const {
    if (!has_asked_)
      return std::runtime_error(fmt::format("cannot connect to {}: {}", server_.authority, cause));
    return std::runtime_error(
        fmt::format("no answer from {}: {}. The act may still take effect, and is safe to repeat",
                    server_.authority, cause));
  }

 private:
  template <class Stream>
  asio::awaitable<HttpAnswer> ask(Stream& stream) {
    has_asked_ = true;
    co_await http::async_write(stream, request_, use_awaitable);
    boost::beast::flat_buffer buffer;
    http::response<http::string_body> response;
    co_await http::async_read(stream, buffer, response, use_awaitable);
    co_return HttpAnswer{response.result_int(), std::move(response.body())};
  }

  bots::Address server_;
  Request request_;
  tcp::resolver resolver_;
  asio::ssl::context tls_{asio::ssl::context::tls_client};
  asio::ssl::stream<tcp::socket> stream_;
  bool has_asked_ = false;
};

}  // namespace

HttpAnswer post_json(const bots::Address& server, const std::string& path, const std::string& bearer_token,
                     const std::string& body) {
  constexpr unsigned http_1_1 = 11;
  // The address is that of the socket, which is beside the page.
  Request request(http::verb::post, server.target.substr(0, server.target.rfind('/')) + path, http_1_1, body);
  request.set(http::field::host, server.authority);
  request.set(http::field::authorization, "Bearer " + bearer_token);
  request.set(http::field::content_type, "application/json");
  request.prepare_payload();

  asio::io_context io;
  Exchange exchange(io, server, std::move(request));
  auto answer = asio::co_spawn(io, exchange.run(), asio::use_future);
  io.run_for(patience);
  if (!io.stopped()) throw exchange.failure("it took too long");
  try {
    return answer.get();
  } catch (const boost::system::system_error& error) {
    throw exchange.failure(error.code().message());
  }
}

}  // namespace inarow::cli
