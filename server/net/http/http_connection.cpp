#include "server/net/http/http_connection.hpp"

#include <fmt/core.h>

#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "server/net/connections/closing.hpp"
#include "server/net/fairness/meter.hpp"
#include "server/net/http/beast_messages.hpp"
#include "server/net/http/cors.hpp"
#include "server/net/http/origin.hpp"
#include "server/net/http/response_stream.hpp"
#include "server/net/websocket/websocket_connection.hpp"
#include "server/play/addresses/from_asio.hpp"

namespace inarow {
namespace {

constexpr unsigned http_1_1 = 11;
constexpr std::uint32_t max_header_bytes = 16 * 1024;
constexpr std::int64_t upload_retry_ms = 1000;
// Long enough to wait behind a full queue of analyses, and then to reach a slow phone.
constexpr std::chrono::seconds response_timeout(30);

// The client sent something wrong, rather than going away.
bool is_malformed_request(error_code error) {
  return error.category() == make_error_code(http::error::bad_method).category() &&
         error != http::error::end_of_stream && error != http::error::partial_message;
}

HttpResponse unreadable(error_code error, std::size_t body_limit = 0) {
  if (error == http::error::header_limit) return http_error(431, "too_large", "Send shorter headers.");
  if (error == http::error::body_limit) {
    return http_error(413, "too_large", fmt::format("Send a body of at most {} bytes here.", body_limit));
  }
  return http_error(400, "bad_request", "That is not an HTTP request that this server can read.");
}

HttpResponse rate_limited(std::int64_t retry_ms) {
  return http_rate_limited("Your address is asking too often. Wait a moment.", retry_ms);
}

enum class HttpState : std::uint8_t {
  reading,
  in_line,     // its request waits for its address's turn
  responding,  // from the end of a request to the end of its response; then reading again, or lingering
  lingering,   // all is sent, and we wait for the client to end the TCP connection
  finished,    // the socket is closed, or has become a WebSocket's
};

class HttpConnection final : public Connection,
                             public Responder,
                             public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(const HttpDependencies& dependencies, Socket socket, const IpAddress& remote)
      : uses_(dependencies), socket_(std::move(socket)), remote_(remote), account_(dependencies.shares) {}

  void start() {
    id_ = uses_.registry.add(shared_from_this());
    read();
  }

  void check_timeouts(Instant now) override {
    if (state_ == HttpState::in_line) {
      if (has_hung_up(socket_)) finish();
      return;
    }
    if (now < deadline_) return;
    if (state_ == HttpState::responding) reset_connection(socket_);
    finish();
  }

  void shut_down() override {
    keep_alive_ = false;
    if (state_ != HttpState::responding) finish();
  }

  void respond(HttpResponse response) override {
    asio::post(socket_.get_executor(), [self = shared_from_this(), response = std::move(response)]() mutable {
      self->write(std::move(response));
    });
  }

  void respond_from_encoder(MakeResponse make) override {
    if (state_ == HttpState::finished) return;
    uses_.encoder.encode(std::move(make), std::bind_front(&HttpConnection::write, shared_from_this()));
  }

  void step_aside() override { close_account(); }

 private:
  void enter(HttpState state, Duration timeout) {
    state_ = state;
    deadline_ = uses_.clock.now().instant + timeout;
  }

  void read() {
    enter(HttpState::reading, uses_.policy.request_timeout);
    end_upload();
    parser_.emplace();
    parser_->header_limit(max_header_bytes);
    // The headers say which route, and so which limit, the body has.
    parser_->body_limit(std::numeric_limits<std::uint64_t>::max());
    http::async_read_header(
        socket_, input_, *parser_,
        [self = shared_from_this()](error_code error, std::size_t) { self->on_header(error); });
  }

  void on_header(error_code error) {
    if (error || state_ == HttpState::finished) return on_read(error);
    client_ = uses_.proxies.client_address(remote_, forwarded_for(parser_->get()));
    if (parser_->is_done()) return on_read(error);

    const auto request = from_beast(parser_->get());
    body_limit_ = request ? max_body_bytes(uses_.routes, *request) : small_body_bytes;
    const std::uint64_t size = parser_->content_length().value_or(body_limit_);
    if (size > body_limit_) return on_read(http::error::body_limit);
    is_upload_ = size > small_body_bytes && uses_.limits.add_upload(client_);
    if (size > small_body_bytes && !is_upload_) return refuse_and_close(rate_limited(upload_retry_ms));
    parser_->body_limit(body_limit_);
    http::async_read(socket_, input_, *parser_, [self = shared_from_this()](error_code failure, std::size_t) {
      self->on_read(failure);
    });
  }

  void refuse_and_close(HttpResponse response) {
    enter(HttpState::responding, response_timeout);
    keep_alive_ = false;
    write(std::move(response));
  }

  void end_upload() {
    if (std::exchange(is_upload_, false)) uses_.limits.remove_upload(client_);
  }

  void on_read(error_code error) {
    if (state_ == HttpState::finished || (error && !is_malformed_request(error))) return finish();
    if (error) return refuse_and_close(unreadable(error, body_limit_));
    enter(HttpState::responding, response_timeout);
    keep_alive_ = parser_->keep_alive();
    // A player's clock may be running while they reconnect, and the rate limit keeps handshakes few.
    if (parser_->get().target() == "/ws" && boost::beast::websocket::is_upgrade(parser_->get()))
      return handle();
    in_turn(Use::pages, [this] { handle(); });
  }

  // Does `work` now, or once the client's address may, and charges the address for it.
  template <class Work>
  void in_turn(Use use, Work work) {
    const auto begin = [this, work = std::move(work)] {
      // The work may finish this connection, and a line does not keep it alive.
      const auto self = shared_from_this();
      enter(HttpState::responding, response_timeout);
      const Meter meter(account_, uses_.clock.now().real());
      work();
    };
    const Instant now = uses_.clock.now().real();
    account_.open(limit_key(client_), use, now);
    if (account_.may_go(now)) return begin();
    state_ = HttpState::in_line;
    account_.wait(now, begin);
  }

  void handle() {
    const BeastRequest& message = parser_->get();
    if (const auto retry_ms = uses_.limits.take_http_request(client_, uses_.clock.now().real())) {
      return respond(rate_limited(*retry_ms));
    }
    auto request = from_beast(message);
    if (!request) return respond(unreadable(http::error::bad_target));
    if (request->path == "/ws" && boost::beast::websocket::is_upgrade(message)) return upgrade(message);

    request->address = limit_key(client_);
    if (!request->path.starts_with("/api/")) {
      return dispatch(uses_.routes, std::move(*request), Respond(shared_from_this()));
    }
    if (request->method == "OPTIONS" && origin_is_listed(request->origin, uses_.policy.allowed_origins))
      return respond(preflight_response());
    // Posted, so that the account changes lanes only once it has been charged for this.
    asio::post(socket_.get_executor(),
               [self = shared_from_this(), request = std::move(*request)] { self->ask_api(request); });
  }

  void ask_api(const HttpRequest& request) {
    if (state_ == HttpState::finished) return;
    query([this, request](const Respond& respond) { dispatch(uses_.routes, request, respond); });
  }

  void query(std::function<void(const Respond&)> answer) {
    close_account();
    in_turn(Use::queries, [this, answer = std::move(answer)] {
      const Instant now = uses_.clock.now().real();
      account_.note_activity(now);
      account_.begin_job(now);
      answer(Respond(shared_from_this()));
    });
  }

  void close_account() {
    if (account_.is_open()) account_.close(uses_.clock.now().real());
  }

  void upgrade(const BeastRequest& message) {
    if (message.count(http::field::origin) > 0 &&
        !origin_is_allowed(message[http::field::origin], message[http::field::host],
                           uses_.policy.allowed_origins)) {
      return respond(http_error(403, "forbidden_origin",
                                "Pages from that origin may not connect. The host can add --allow-origin."));
    }
    serve_websocket(uses_.websocket, std::move(socket_), message, client_);
    finish();
  }

  void write(HttpResponse response) {
    if (state_ == HttpState::finished) return;
    begin_writing(std::move(response));
    close_account();
  }

  void begin_writing(HttpResponse response) {
    const Meter meter(account_, uses_.clock.now().real());
    const BeastRequest& request = parser_->get();
    if (request.target().starts_with("/api/"))
      allow_cross_origin(response, request[http::field::origin], uses_.policy.allowed_origins);
    if (stream_ || response.rest) return write_piece(std::move(response));
    response_ =
        to_beast(std::move(response), parser_->is_header_done() ? request.version() : http_1_1, keep_alive_);
    if (request.method() == http::verb::head) response_.body().clear();
    http::async_write(socket_, response_, [self = shared_from_this()](error_code error, std::size_t) {
      self->on_written(error);
    });
  }

  void write_piece(HttpResponse piece) {
    if (!stream_) {
      keep_alive_ = stream_.emplace(parser_->get(), keep_alive_).keeps_alive();
    } else if (piece.status != 200) {
      reset_connection(socket_);
      // Posted, since the account that it closes is being charged now.
      return asio::post(socket_.get_executor(), [self = shared_from_this()] { self->finish(); });
    }
    auto rest = parser_->get().method() == http::verb::head ? nullptr : piece.rest;
    asio::async_write(socket_, asio::buffer(stream_->encode(std::move(piece))),
                      [self = shared_from_this(), rest = std::move(rest)](error_code error, std::size_t) {
                        if (error || !rest || self->state_ == HttpState::finished)
                          return self->on_written(error);
                        self->query(rest);
                      });
  }

  void on_written(error_code error) {
    if (error || state_ == HttpState::finished) return finish();
    response_ = {};
    stream_.reset();
    if (keep_alive_) return read();
    enter(HttpState::lingering, uses_.policy.close_timeout);
    begin_lingering_close(socket_, [self = shared_from_this()] { self->finish(); });
  }

  void finish() {
    if (std::exchange(state_, HttpState::finished) == HttpState::finished) return;
    error_code ignored;
    socket_.close(ignored);
    close_account();
    end_upload();
    uses_.limits.remove_http_connection(remote_);
    uses_.registry.remove(id_);
  }

  const HttpDependencies& uses_;
  Socket socket_;
  IpAddress remote_;
  IpAddress client_{};  // of the present request, which a proxy may have passed on
  Account account_;     // open from a request until its response
  ConnectionId id_ = 0;
  boost::beast::flat_buffer input_;
  std::optional<http::request_parser<http::string_body>> parser_;
  BeastResponse response_;
  std::optional<ResponseStream> stream_;
  Instant deadline_;  // for leaving the present state
  HttpState state_ = HttpState::reading;
  std::size_t body_limit_ = small_body_bytes;
  bool keep_alive_ = false;
  bool is_upload_ = false;
};

}  // namespace

void serve_http(const HttpDependencies& dependencies, Socket socket) {
  error_code error;
  const auto endpoint = socket.remote_endpoint(error);
  if (error) return;
  const IpAddress remote = to_ip_address(endpoint.address());
  if (!dependencies.limits.add_http_connection(remote)) return;
  socket.set_option(asio::ip::tcp::no_delay(true), error);
  std::make_shared<HttpConnection>(dependencies, std::move(socket), remote)->start();
}

}  // namespace inarow
