#include "server/net/websocket_connection.hpp"

#include <spdlog/spdlog.h>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "server/net/moment.hpp"
#include "server/net/wire.hpp"

namespace inarow {
namespace {

namespace websocket = boost::beast::websocket;
using std::chrono::steady_clock;

constexpr std::size_t kept_input_capacity = 2048;

class WebSocketConnection final : public PlayerPeer,
                                  public std::enable_shared_from_this<WebSocketConnection> {
 public:
  WebSocketConnection(Gateway& gateway, Socket socket, std::string address)
      : gateway_(gateway),
        stream_(std::move(socket), [this] { on_written(); }),
        address_(std::move(address)) {}

  void start(const UpgradeRequest& request) {
    id_ = gateway_.remember(shared_from_this());
    heard_at_ = pinged_at_ = steady_clock::now();
    deadline_ = heard_at_ + gateway_.policy().hello_timeout;
    stream_.read_message_max(gateway_.policy().max_message_bytes);
    stream_.set_option(websocket::stream_base::decorator([](websocket::response_type& response) {
      response.set(boost::beast::http::field::server, "inarow");
    }));
    stream_.control_callback([this](auto /*kind*/, auto /*payload*/) { heard_at_ = steady_clock::now(); });
    stream_.async_accept(request, [self = shared_from_this()](Fault fault) { self->on_accepted(fault); });
  }

  void send(std::string_view text) override {
    if (phase_ == Phase::open) wire().write_text(text);
  }

  void flush() override {
    flush_is_due_ = false;
    if (!awaits_room_) send_or_wait();
  }

  void expel() override {
    asio::post(stream_.get_executor(), [self = shared_from_this()] {
      self->close(websocket::close_code::policy_error, "too many requests");
    });
  }

  void resume() override {
    if (!std::exchange(paused_, false) || phase_ != Phase::open) return;
    heard_at_ = steady_clock::now();
    read();
  }

  void shut_down() override { close(websocket::close_code::going_away, "the server is stopping"); }

  void check_time(Instant now) override {
    const NetPolicy& policy = gateway_.policy();
    if (phase_ != Phase::open) {
      if (now >= deadline_) drop("it would not close");
      return;
    }
    // While we are not reading, its silence is our doing.
    if (now >= deadline_ && !paused_) {
      if (!gateway_.has_said_hello(id_))
        return close(websocket::close_code::policy_error, "no hello in time");
      deadline_ = Instant::max();
    }
    if (now >= heard_at_ + policy.silence_timeout && !paused_) return drop("it fell silent");
    if (now >= pinged_at_ + policy.ping_interval && !std::exchange(pinging_, true)) {
      pinged_at_ = now;
      stream_.async_ping({}, [self = shared_from_this()](Fault) { self->pinging_ = false; });
    }
  }

 private:
  enum class Phase : std::uint8_t { accepting, open, closing, sending_rest, hanging_up, finished };

  Wire& wire() { return stream_.next_layer(); }

  void on_accepted(Fault fault) {
    if (phase_ != Phase::accepting) return;
    if (fault) return wind_down();
    phase_ = Phase::open;
    if (auto refusal = gateway_.admit(id_, *this, address_)) {
      send(to_json(message::Error{std::move(*refusal)}));
      return close(websocket::close_code::try_again_later, "too many connections");
    }
    spdlog::debug("connection {} opened from {}", id_, address_);
    read();
  }

  void read() {
    stream_.async_read(input_,
                       [self = shared_from_this()](Fault fault, std::size_t) { self->on_read(fault); });
  }

  void on_read(Fault fault) {
    if (phase_ != Phase::open) return;
    if (fault) return wind_down();
    const Moment now = this_moment();
    heard_at_ = now.instant;
    paused_ = !gateway_.receive(id_, {static_cast<const char*>(input_.data().data()), input_.size()}, now);
    input_.clear();
    if (input_.capacity() > kept_input_capacity) input_.shrink_to_fit();
    if (!paused_ && phase_ == Phase::open) read();
  }

  void on_written() {
    const std::size_t limit = gateway_.policy().max_output_bytes;
    if (wire().unsent() > limit && (!wire().send_some() || wire().unsent() > limit))
      drop("it stopped reading");
    if (!std::exchange(flush_is_due_, true)) gateway_.flush_soon(shared_from_this());
  }

  void send_or_wait() {
    if (phase_ == Phase::finished) return;
    if (!wire().send_some()) return drop("its socket broke");
    if (wire().unsent() > 0) {
      awaits_room_ = true;
      wire().socket().async_wait(Socket::wait_write, [self = shared_from_this()](Fault) {
        self->awaits_room_ = false;
        self->send_or_wait();
      });
    } else if (phase_ == Phase::sending_rest) {
      phase_ = Phase::hanging_up;
      hang_up(wire().socket(), [self = shared_from_this()] { self->finish(); });
    }
  }

  // However it ends from here, it has ended by the deadline.
  void begin_ending(Phase phase) {
    if (phase_ <= Phase::open) deadline_ = steady_clock::now() + gateway_.policy().close_timeout;
    phase_ = phase;
    gateway_.leave(id_, address_);
  }

  void close(websocket::close_code code, std::string_view reason) {
    if (phase_ == Phase::accepting) return drop(reason);
    if (phase_ != Phase::open) return;
    spdlog::debug("connection {} is being closed: {}", id_, reason);
    begin_ending(Phase::closing);
    stream_.async_close({code, reason}, [self = shared_from_this()](Fault) { self->wind_down(); });
  }

  // Beast is done with the connection, but its last frame may be unsent.
  void wind_down() {
    if (phase_ > Phase::closing) return;
    begin_ending(Phase::sending_rest);
    if (!awaits_room_) send_or_wait();
  }

  void drop(std::string_view why) {
    if (phase_ == Phase::finished) return;
    spdlog::debug("connection {} was dropped: {}", id_, why);
    cut(wire().socket());
    finish();
  }

  // This can be reached from inside `play`, which must not be re-entered.
  void finish() {
    if (std::exchange(phase_, Phase::finished) == Phase::finished) return;
    Fault ignored;
    wire().socket().close(ignored);
    asio::post(stream_.get_executor(), [self = shared_from_this()] {
      self->gateway_.leave(self->id_, self->address_);
      self->gateway_.forget(self->id_);
    });
  }

  Gateway& gateway_;
  websocket::stream<Wire, false> stream_;
  boost::beast::flat_buffer input_;
  std::string address_;
  ConnectionId id_ = 0;
  Instant deadline_;  // for `hello`, and later for closing
  Instant heard_at_;
  Instant pinged_at_;
  Phase phase_ = Phase::accepting;
  bool paused_ = false;
  bool pinging_ = false;
  bool flush_is_due_ = false;
  bool awaits_room_ = false;
};

}  // namespace

void serve_websocket(Gateway& gateway, Socket socket, const UpgradeRequest& request, std::string address) {
  std::make_shared<WebSocketConnection>(gateway, std::move(socket), std::move(address))->start(request);
}

}  // namespace inarow
