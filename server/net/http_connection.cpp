#include "server/net/http_connection.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "server/net/websocket_connection.hpp"

namespace inarow {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;
using std::chrono::steady_clock;

constexpr std::uint32_t max_header_bytes = 16 * 1024;
constexpr std::uint64_t max_body_bytes = 4096;
// Long enough to wait behind a full queue of analyses, and then to reach a slow phone.
constexpr std::chrono::seconds answer_timeout(30);

constexpr std::string_view content_security_policy =
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'";

HttpResponse unreadable(Fault fault) {
  if (fault == http::error::header_limit) return http_error(431, "too_large", "Send shorter headers.");
  if (fault == http::error::body_limit) return http_error(413, "too_large", "Send a shorter body.");
  return http_error(400, "bad_request", "That is not an HTTP request that this server can read.");
}

HttpResponse too_fast(std::int64_t retry_ms) {
  HttpResponse response = http_error(429, "rate_limited", "Your address is asking too often. Wait a moment.");
  response.headers["Retry-After"] =
      std::to_string(std::chrono::ceil<std::chrono::seconds>(Millis(retry_ms)).count());
  return response;
}

bool accepts_gzip(const UpgradeRequest& message) {
  for (const auto& [coding, parameters] : http::ext_list(message[http::field::accept_encoding])) {
    if (!beast::iequals(coding, "gzip")) continue;
    return std::none_of(parameters.begin(), parameters.end(), [](const auto& parameter) {
      return parameter.first == "q" && parameter.second.find_first_not_of("0.") == beast::string_view::npos;
    });
  }
  return false;
}

class HttpConnection final : public Peer, public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(Gateway& gateway, Socket socket, const IpAddress& peer)
      : gateway_(gateway), socket_(std::move(socket)), peer_(peer) {}

  void start() {
    id_ = gateway_.remember(shared_from_this());
    read();
  }

  void check_time(Instant now) override {
    if (now < deadline_) return;
    if (responding_) cut(socket_);
    finish();
  }

  void shut_down() override {
    keep_alive_ = false;
    if (!responding_) finish();
  }

 private:
  void read() {
    responding_ = false;
    deadline_ = steady_clock::now() + gateway_.policy().request_timeout;
    parser_.emplace();
    parser_->header_limit(max_header_bytes);
    parser_->body_limit(max_body_bytes);
    http::async_read(socket_, input_, *parser_,
                     [self = shared_from_this()](Fault fault, std::size_t) { self->on_read(fault); });
  }

  void on_read(Fault fault) {
    const bool malformed = fault.category() == make_error_code(http::error::bad_method).category() &&
                           fault != http::error::end_of_stream && fault != http::error::partial_message;
    if (finished_ || (fault && !malformed)) return finish();
    responding_ = true;
    deadline_ = steady_clock::now() + answer_timeout;
    keep_alive_ = !fault && parser_->keep_alive();
    if (fault) return respond(unreadable(fault));

    const UpgradeRequest& message = parser_->get();
    const std::string address = visitor(message);
    if (const auto retry_ms = gateway_.charge_request(address, steady_clock::now())) {
      return respond(too_fast(*retry_ms));
    }
    HttpRequest request{.method = is_head() ? "GET" : std::string(message.method_string()),
                        .body = message.body(),
                        .if_none_match = std::string(message[http::field::if_none_match]),
                        .accepts_gzip = accepts_gzip(message)};
    if (!parse_target(message.target(), request)) return respond(unreadable(http::error::bad_target));
    if (request.path == "/ws" && beast::websocket::is_upgrade(message)) return upgrade(message, address);
    gateway_.routes().handle(
        request, [self = shared_from_this()](HttpResponse response) { self->respond(std::move(response)); });
  }

  [[nodiscard]] bool is_head() const { return parser_->get().method() == http::verb::head; }

  [[nodiscard]] std::string visitor(const UpgradeRequest& message) const {
    std::string hops;
    for (auto [field, last] = message.equal_range("X-Forwarded-For"); field != last; ++field) {
      hops.append(",").append(field->value());
    }
    return limit_key(gateway_.proxies().visitor(peer_, hops));
  }

  void upgrade(const UpgradeRequest& message, const std::string& address) {
    if (message.count(http::field::origin) > 0 &&
        !origin_is_allowed(message[http::field::origin], message[http::field::host],
                           gateway_.policy().allowed_origins)) {
      return respond(http_error(403, "forbidden_origin",
                                "Pages from that origin may not connect. The host can add --allow-origin."));
    }
    serve_websocket(gateway_, std::move(socket_), message, address);
    finish();
  }

  void respond(HttpResponse answer) {
    if (finished_) return;
    response_ = {};
    response_.version(parser_->is_header_done() ? parser_->get().version() : response_.version());
    response_.result(answer.status);
    response_.keep_alive(keep_alive_);
    response_.set(http::field::content_type, answer.content_type);
    response_.set(http::field::cache_control, "no-store");
    response_.set("Content-Security-Policy", content_security_policy);
    response_.set("X-Content-Type-Options", "nosniff");
    response_.set("Referrer-Policy", "no-referrer");
    for (const auto& [name, value] : answer.headers) response_.set(name, value);
    if (response_.result() != http::status::not_modified) response_.content_length(answer.body.size());
    if (!is_head()) response_.body() = std::move(answer.body);
    http::async_write(socket_, response_,
                      [self = shared_from_this()](Fault fault, std::size_t) { self->on_written(fault); });
  }

  void on_written(Fault fault) {
    if (fault || finished_) return finish();
    response_ = {};
    if (keep_alive_) return read();
    responding_ = false;
    deadline_ = steady_clock::now() + gateway_.policy().close_timeout;
    hang_up(socket_, [self = shared_from_this()] { self->finish(); });
  }

  void finish() {
    if (std::exchange(finished_, true)) return;
    Fault ignored;
    socket_.close(ignored);
    gateway_.http_closed(limit_key(peer_));
    gateway_.forget(id_);
  }

  Gateway& gateway_;
  Socket socket_;
  IpAddress peer_;
  ConnectionId id_ = 0;
  beast::flat_buffer input_;
  std::optional<http::request_parser<http::string_body>> parser_;
  http::response<http::string_body> response_;
  Instant deadline_;
  bool responding_ = false;
  bool keep_alive_ = false;
  bool finished_ = false;
};

}  // namespace

void serve_http(Gateway& gateway, Socket socket, const IpAddress& peer) {
  std::make_shared<HttpConnection>(gateway, std::move(socket), peer)->start();
}

}  // namespace inarow
