#include "server/net/websocket/websocket_connection.hpp"

#include <spdlog/spdlog.h>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "protocol/json/json_writer.hpp"
#include "protocol/messages.hpp"
#include "server/net/connections/closing.hpp"
#include "server/net/connections/http_date.hpp"
#include "server/net/fairness/meter.hpp"
#include "server/net/fairness/urgency.hpp"
#include "server/net/websocket/buffered_socket.hpp"

namespace inarow {
namespace {

namespace websocket = boost::beast::websocket;

// Room for a move. Beast would choose 1.5 KB, which every idle connection would then hold.
constexpr std::size_t usual_input_bytes = 120;
// So that a long backlog leaves over many turns, with other connections' moves in between.
constexpr std::size_t max_bytes_a_turn = std::size_t{256} << 10;
// A read that is not a message's first is charged before its cost is known. From a connection that has used
// up its allowance, it is likely to bring hundreds of empty frames.
constexpr std::chrono::microseconds cost_of_further_read(50);
constexpr Millis cost_of_postponed_read(1);
// So is a short send, since its time cannot be told from that of the others in its batch.
constexpr std::chrono::microseconds cost_of_short_send(20);

// A connection only moves down this list, and may skip any part of it.
enum class State : std::uint8_t {
  handshaking,
  open,          // the only state in which messages pass
  closing,       // we sent a close frame, and wait for the client's
  sending_rest,  // Beast is done, but output may be unsent
  lingering,     // all is sent, and we wait for the client to end the TCP connection
  finished,      // the socket is closed
};

// Why an open connection is not being read, apart from a wait in its address's line.
enum class Pause : std::uint8_t {
  none,
  by_play,
  behind_output,  // a request is held until the earlier answers have had their turn
};

class WebSocketConnection final : public WebSocket, public std::enable_shared_from_this<WebSocketConnection> {
 public:
  WebSocketConnection(const WebSocketDependencies& dependencies, Socket socket, const IpAddress& client)
      : uses_(dependencies),
        stream_(std::move(socket), dependencies.poller, dependencies.flush_queue, *this),
        client_(client),
        requests_(dependencies.shares),
        output_(dependencies.shares) {}

  void start(const Handshake& handshake);

  void send(std::string_view text) override;
  void send_update(const Update& update) override;
  void expel(Expulsion cause) override;
  void resume() override;
  std::optional<Transfer> flush() override;
  void end_flush(std::size_t bytes_sent) override;
  bool may_read_socket() override;
  void check_timeouts(Instant now) override;
  void shut_down() override;

 private:
  BufferedSocket& buffered() { return stream_.next_layer(); }
  [[nodiscard]] std::string_view input() const {
    return {static_cast<const char*>(input_.data().data()), input_.size()};
  }

  // The socket keeps the handlers that wait for it, so they must not keep the connection. The registry does.
  template <class Handler>
  auto while_alive(Handler handler) {
    return [connection = weak_from_this(), handler](auto... results) {
      if (const auto kept = connection.lock()) handler(results...);
    };
  }

  void on_handshake(error_code error);
  void read();
  void read_up_to(std::size_t max_bytes);
  void on_read(error_code error, std::size_t bytes_read);
  void on_control_frame();
  void offer_request(Moment now);
  void hand_over_request(Moment now, Went went);

  void enforce_output_limit();
  bool take_turn_for_short_send();
  void send_in_turn();
  void send_after_waiting();
  void send_or_wait();
  void await_writable();

  void check_open_timeouts(Instant now);
  void ping(Instant now);

  // These three tell `play` at once, so the calls of `WebSocket` must not reach them.
  void close(websocket::close_code code, std::string_view reason);
  void send_rest();
  void disconnect_and_enter(State state);
  // These two are safe anywhere.
  void drop(std::string_view reason);
  void finish();
  void close_accounts();

  const WebSocketDependencies& uses_;
  websocket::stream<BufferedSocket, false> stream_;
  boost::beast::flat_buffer input_;
  IpAddress client_;
  Account requests_;  // both are open just while the state is
  Account output_;
  ConnectionId id_ = 0;
  Instant hello_deadline_;
  Instant close_deadline_;
  Instant heard_at_;
  Instant pinged_at_;
  Instant backed_up_at_;  // when `awaits_writable_` was last set
  State state_ = State::handshaking;
  Pause pause_ = Pause::none;
  bool has_read_socket_ = false;  // for the present message
  bool ping_is_pending_ = false;
  bool awaits_writable_ = false;
};

// Opening and reading

void WebSocketConnection::start(const Handshake& handshake) {
  id_ = uses_.registry.add(shared_from_this());
  heard_at_ = pinged_at_ = uses_.clock.now().instant;
  hello_deadline_ = heard_at_ + uses_.policy.hello_timeout;
  stream_.read_message_max(uses_.policy.max_message_bytes);
  stream_.set_option(websocket::stream_base::decorator([](websocket::response_type& response) {
    response.set(boost::beast::http::field::server, "inarow");
    response.set(boost::beast::http::field::date, http_date());
  }));
  stream_.control_callback([this](auto /*kind*/, auto /*payload*/) { on_control_frame(); });
  stream_.async_accept(handshake,
                       [self = shared_from_this()](error_code error) { self->on_handshake(error); });
}

void WebSocketConnection::on_handshake(error_code error) {
  if (state_ != State::handshaking) return;
  if (error) return send_rest();
  state_ = State::open;
  if (auto refusal = uses_.service_link.connect(id_, *this, client_)) {
    send(to_json(message::Error{std::move(*refusal)}));
    return close(websocket::close_code::try_again_later, "too many connections");
  }
  const std::string address = limit_key(client_);
  spdlog::debug("connection {} opened from {}", id_, address);
  const Instant now = uses_.clock.now().real();
  requests_.open(address, Use::requests, now);
  output_.open(address, Use::output, now);
  read();
}

void WebSocketConnection::read() {
  has_read_socket_ = false;
  read_up_to(usual_input_bytes);
}

void WebSocketConnection::read_up_to(std::size_t max_bytes) {
  stream_.async_read_some(input_.prepare(max_bytes),
                          while_alive([this](error_code error, std::size_t size) { on_read(error, size); }));
}

void WebSocketConnection::on_read(error_code error, std::size_t bytes_read) {
  if (state_ != State::open) return;
  if (error) return send_rest();
  input_.commit(bytes_read);
  if (!stream_.is_message_done()) return read_up_to(stream_.read_size_hint(input_));
  const Moment now = uses_.clock.now();
  requests_.note_activity(now.real());
  offer_request(now);
}

void WebSocketConnection::on_control_frame() {
  const Moment now = uses_.clock.now();
  heard_at_ = now.instant;
  requests_.charge(Meter::unmeasured_cost, now.real(), Went::ahead);
}

// Pings and fragments can keep Beast reading for ever without a message, so further reads take turns too.
bool WebSocketConnection::may_read_socket() {
  if (!requests_.is_open() || !std::exchange(has_read_socket_, true)) return true;
  const Instant now = uses_.clock.now().real();
  if (requests_.may_go_ahead(now)) {
    requests_.charge(cost_of_further_read, now, Went::ahead);
    return true;
  }
  requests_.wait(now, [this] {
    const Moment served = uses_.clock.now();
    heard_at_ = served.instant;
    requests_.charge(cost_of_postponed_read, served.real());
    buffered().continue_reading();
  });
  return false;
}

void WebSocketConnection::offer_request(Moment now) {
  if (!output_.is_waiting() && requests_.may_go(now.real())) return hand_over_request(now, Went::in_turn);
  if (requests_.may_go_ahead(now.real()) && is_urgent(input())) return hand_over_request(now, Went::ahead);
  if (output_.is_waiting()) {
    pause_ = Pause::behind_output;
  } else {
    requests_.wait(now.real(), [this] { hand_over_request(uses_.clock.now(), Went::in_turn); });
  }
}

void WebSocketConnection::hand_over_request(Moment now, Went went) {
  const Meter meter(requests_, now.real(), went);
  heard_at_ = now.instant;
  const bool may_read_on = uses_.service_link.receive(id_, input(), now);
  input_.clear();
  if (input_.capacity() > usual_input_bytes) input_.shrink_to_fit();
  if (may_read_on) return read();
  pause_ = Pause::by_play;
  requests_.begin_job(now.real(), went);
}

// Beast posts the handler even if a message is already buffered, so `play` is not called from here.
void WebSocketConnection::resume() {
  if (pause_ != Pause::by_play || state_ != State::open) return;
  pause_ = Pause::none;
  const Moment now = uses_.clock.now();
  heard_at_ = now.instant;
  requests_.end_job(now.real());
  read();
}

// Writing

void WebSocketConnection::send(std::string_view text) {
  if (state_ != State::open) return;
  buffered().write_text(text);
  enforce_output_limit();
}

void WebSocketConnection::send_update(const Update& update) {
  if (state_ != State::open) return;
  if (buffered().output().waiting_updates() >= uses_.policy.max_waiting_updates) return send(*update.text);
  if (awaits_writable_ || output_.is_waiting()) return buffered().merge_update(update);
  buffered().write_update(update);
}

std::optional<Transfer> WebSocketConnection::flush() {
  // Beast's pongs count too, and they don't come through `send`.
  enforce_output_limit();
  if (state_ == State::open && buffered().output().is_short() && take_turn_for_short_send()) {
    return buffered().next_transfer();
  }
  send_in_turn();
  return std::nullopt;
}

bool WebSocketConnection::take_turn_for_short_send() {
  if (awaits_writable_ || output_.is_waiting()) return false;
  if (!output_.is_open()) return true;
  const Instant now = uses_.clock.now().real();
  if (!output_.may_go_ahead(now)) return false;
  output_.charge(cost_of_short_send, now, Went::ahead);
  return true;
}

// If the kernel did not take it all, the next try finds out why.
void WebSocketConnection::end_flush(std::size_t bytes_sent) {
  buffered().mark_sent(bytes_sent);
  if (!buffered().output().empty()) send_in_turn();
}

void WebSocketConnection::enforce_output_limit() {
  const std::size_t limit = uses_.policy.max_output_bytes;
  const OutputBuffer& output = buffered().output();
  if (output.own_bytes() <= limit) return;
  // Only what the kernel will not take counts against the client.
  const Meter meter(output_, uses_.clock.now().real());
  if (!buffered().send_some(SIZE_MAX) || output.own_bytes() > limit) drop("it stopped reading");
}

void WebSocketConnection::send_in_turn() {
  if (awaits_writable_ || output_.is_waiting()) return;
  if (!output_.is_open()) return send_or_wait();
  const Instant now = uses_.clock.now().real();
  if (!output_.may_go_ahead(now)) return output_.wait(now, [this] { send_after_waiting(); });
  const Meter meter(output_, now, Went::ahead);
  send_or_wait();
}

void WebSocketConnection::send_after_waiting() {
  const Moment now = uses_.clock.now();
  heard_at_ = now.instant;
  {
    const Meter meter(output_, now.real());
    send_or_wait();
  }
  if (pause_ != Pause::behind_output || state_ != State::open) return;
  pause_ = Pause::none;
  offer_request(uses_.clock.now());
}

void WebSocketConnection::send_or_wait() {
  if (state_ == State::finished) return;
  if (!buffered().send_some(max_bytes_a_turn)) return drop("its socket broke");
  if (!buffered().output().empty()) {
    await_writable();
  } else if (state_ == State::sending_rest) {
    state_ = State::lingering;
    begin_lingering_close(buffered().socket().release(), [self = shared_from_this()] { self->finish(); });
  }
}

void WebSocketConnection::await_writable() {
  awaits_writable_ = true;
  backed_up_at_ = uses_.clock.now().instant;
  buffered().socket().async_wait_writable(while_alive([this] {
    awaits_writable_ = false;
    // It is reading, though it may not yet have come to the ping that it owes an answer.
    heard_at_ = uses_.clock.now().instant;
    send_in_turn();
  }));
}

// Time-outs

void WebSocketConnection::check_timeouts(Instant now) {
  if (state_ == State::open) return check_open_timeouts(now);
  const Instant deadline = state_ == State::handshaking ? hello_deadline_ : close_deadline_;
  if (now >= deadline) drop("it would not close");
}

void WebSocketConnection::check_open_timeouts(Instant now) {
  // Updates alone never reach the limit on output.
  if (awaits_writable_ && now >= backed_up_at_ + uses_.policy.silence_timeout) {
    return drop("it stopped reading");
  }
  const bool is_delayed = requests_.is_waiting() || pause_ == Pause::behind_output;
  if (is_delayed && buffered().socket().has_hung_up()) return send_rest();
  // While we are not reading, or are holding back its pings, its silence is our doing.
  if (!is_delayed && pause_ == Pause::none && !output_.is_waiting()) {
    if (now >= hello_deadline_) {
      if (!uses_.service_link.has_said_hello(id_)) {
        return close(websocket::close_code::policy_error, "no hello in time");
      }
      hello_deadline_ = Instant::max();
    }
    if (now >= heard_at_ + uses_.policy.silence_timeout) return drop("it fell silent");
  }
  if (now >= pinged_at_ + uses_.policy.ping_interval && !ping_is_pending_) ping(now);
}

void WebSocketConnection::ping(Instant now) {
  pinged_at_ = now;
  ping_is_pending_ = true;
  stream_.async_ping({}, [self = shared_from_this()](error_code) { self->ping_is_pending_ = false; });
}

// Ending

void WebSocketConnection::expel(Expulsion cause) {
  asio::post(stream_.get_executor(), [self = shared_from_this(), cause] {
    if (cause == Expulsion::erased) return self->close(websocket::close_code::normal, "erased");
    if (cause == Expulsion::interrupted) {
      return self->close(websocket::close_code::going_away, "the server was interrupted");
    }
    self->close(websocket::close_code::policy_error,
                cause == Expulsion::banned ? "banned" : "too many requests");
  });
}

void WebSocketConnection::shut_down() { close(websocket::close_code::going_away, "the server is stopping"); }

void WebSocketConnection::close(websocket::close_code code, std::string_view reason) {
  if (state_ == State::handshaking) return drop(reason);
  if (state_ != State::open) return;
  spdlog::debug("connection {} is being closed: {}", id_, reason);
  disconnect_and_enter(State::closing);
  stream_.async_close({code, reason}, while_alive([this](error_code) { send_rest(); }));
}

void WebSocketConnection::send_rest() {
  if (state_ >= State::sending_rest) return;
  disconnect_and_enter(State::sending_rest);
  if (!awaits_writable_) send_or_wait();
}

// However it ends from here, it has ended by the deadline.
void WebSocketConnection::disconnect_and_enter(State state) {
  if (state_ <= State::open) close_deadline_ = uses_.clock.now().instant + uses_.policy.close_timeout;
  state_ = state;
  close_accounts();
  uses_.service_link.disconnect(id_, client_, uses_.clock.now());
}

void WebSocketConnection::drop(std::string_view reason) {
  if (state_ == State::finished) return;
  spdlog::debug("connection {} was dropped: {}", id_, reason);
  reset_connection(buffered().socket().release());
  finish();
}

void WebSocketConnection::finish() {
  if (std::exchange(state_, State::finished) == State::finished) return;
  error_code ignored;
  buffered().socket().release().close(ignored);
  close_accounts();
  // Posted, since `play` may be the caller, by way of a `send` that went over the limit.
  asio::post(stream_.get_executor(), [self = shared_from_this()] {
    self->uses_.service_link.disconnect(self->id_, self->client_, self->uses_.clock.now());
    self->uses_.registry.remove(self->id_);
  });
}

// Nothing waits in a line from here on, so that the connection can end.
void WebSocketConnection::close_accounts() {
  const Instant now = uses_.clock.now().real();
  requests_.close(now);
  output_.close(now);
  buffered().continue_reading();
}

}  // namespace

void serve_websocket(const WebSocketDependencies& dependencies, Socket socket, const Handshake& handshake,
                     const IpAddress& client) {
  std::make_shared<WebSocketConnection>(dependencies, std::move(socket), client)->start(handshake);
}

}  // namespace inarow
