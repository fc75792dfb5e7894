#include "server/cluster/nats_bus.hpp"

#include <fmt/ranges.h>
#include <nats/nats.h>
#include <spdlog/spdlog.h>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace inarow::cluster {
namespace {

using Hear = std::function<void(std::string)>;

struct Destroy {
  void operator()(natsOptions* options) const { natsOptions_Destroy(options); }
  void operator()(natsConnection* connection) const { natsConnection_Destroy(connection); }
  void operator()(natsSubscription* subscription) const { natsSubscription_Destroy(subscription); }
};

template <class Object>
using Owned = std::unique_ptr<Object, Destroy>;

constexpr int timeout_ms = 1000;
constexpr int unanswered_pings = 2;
constexpr std::chrono::milliseconds between_attempts(100);
constexpr std::size_t max_waiting_bytes = std::size_t{64} << 20;

// libnats's last error says more than its status does. It is given no password that it could quote.
void check_status(natsStatus status) {
  if (status == NATS_OK) return;
  const char* last_error = nats_GetLastError(nullptr);
  std::string_view cause = last_error != nullptr ? last_error : natsStatus_GetText(status);
  // It begins with a place in libnats's source.
  if (const auto end = cause.find("): "); end != std::string_view::npos) cause.remove_prefix(end + 3);
  throw std::runtime_error(std::string(cause.substr(0, cause.find_first_of("\r\n"))));
}

Owned<natsOptions> nats_options(const BusOptions& given) {
  const BusAddress& address = given.address.value();
  natsOptions* options = nullptr;
  check_status(natsOptions_Create(&options));
  Owned<natsOptions> owned(options);

  std::vector<const char*> servers;
  servers.reserve(address.servers.size());
  for (const std::string& server : address.servers) servers.push_back(server.c_str());
  check_status(natsOptions_SetServers(options, servers.data(), static_cast<int>(servers.size())));
  if (address.password) {
    check_status(natsOptions_SetUserInfo(options, address.user.c_str(), address.password->c_str()));
  } else if (!address.user.empty()) {
    check_status(natsOptions_SetToken(options, address.user.c_str()));
  }
  if (!given.credentials_file.empty()) {
    check_status(natsOptions_SetUserCredentialsFromFiles(options, given.credentials_file.c_str(), nullptr));
  }
  check_status(natsOptions_SetSecure(options, address.requires_tls || !given.ca_file.empty()));
  if (!given.ca_file.empty())
    check_status(natsOptions_LoadCATrustedCertificates(options, given.ca_file.c_str()));

  check_status(natsOptions_SetName(options, "inarow"));
  // Its own reconnecting would keep stale messages, and gives up for good on a refused password.
  check_status(natsOptions_SetAllowReconnect(options, false));
  // Messages are whole turns already.
  check_status(natsOptions_SetSendAsap(options, true));
  check_status(natsOptions_SetTimeout(options, std::int64_t{2} * timeout_ms));
  check_status(natsOptions_SetWriteDeadline(options, timeout_ms));
  check_status(natsOptions_SetPingInterval(options, timeout_ms));
  check_status(natsOptions_SetMaxPingsOut(options, unanswered_pings));
  const auto log_error = [](natsConnection* connection, natsSubscription*, natsStatus status, void*) {
    const char* detail = nullptr;
    natsConnection_GetLastError(connection, &detail);
    spdlog::debug("the bus reports: {} {}", natsStatus_GetText(status), detail != nullptr ? detail : "");
  };
  check_status(natsOptions_SetErrorHandler(options, log_error, nullptr));
  return owned;
}

class NatsBus final : public Bus {
 public:
  NatsBus(const BusOptions& options, const std::string& cluster_name, NodeId self, Hear hear)
      : options_(nats_options(options)),
        prefix_("inarow." + cluster_name),
        self_(self),
        hear_(std::move(hear)) {
    connect();
    thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
  }

  ~NatsBus() override {
    thread_ = {};
    disconnect();
    options_.reset();
    // So that none of its threads is left in `hear_`.
    nats_CloseAndWait(timeout_ms);
  }
  NatsBus(const NatsBus&) = delete;
  NatsBus& operator=(const NatsBus&) = delete;

  void publish(std::optional<NodeId> to, std::string message) override {
    {
      const std::scoped_lock lock(mutex_);
      if (waiting_bytes_ > max_waiting_bytes) return;
      waiting_bytes_ += message.size();
      waiting_.push_back({to, std::move(message)});
    }
    wake_.notify_one();
  }

  [[nodiscard]] std::size_t max_message_bytes() const override { return max_message_bytes_; }

 private:
  struct Outgoing {
    std::optional<NodeId> to;
    std::string message;
  };

  [[nodiscard]] std::string subject(std::optional<NodeId> to) const {
    return to ? fmt::format("{}.{:x}", prefix_, *to) : prefix_ + ".all";
  }

  void connect() {
    natsConnection* connection = nullptr;
    check_status(natsConnection_Connect(&connection, options_.get()));
    connection_.reset(connection);
    max_message_bytes_ = natsConnection_GetMaxPayload(connection);
    const auto deliver = [](natsConnection*, natsSubscription*, natsMsg* message, void* hear) {
      (*static_cast<Hear*>(hear))(
          {natsMsg_GetData(message), static_cast<std::size_t>(natsMsg_GetDataLength(message))});
      natsMsg_Destroy(message);
    };
    for (const std::string& name : {subject(self_), subject(std::nullopt)}) {
      natsSubscription* subscription = nullptr;
      check_status(natsConnection_Subscribe(&subscription, connection, name.c_str(), deliver, &hear_));
      subscriptions_.emplace_back(subscription);
    }
    // A refused subscription is reported only later, and leaves the connection open.
    check_status(natsConnection_FlushTimeout(connection, std::int64_t{2} * timeout_ms));
    const char* refusal = nullptr;
    if (natsConnection_GetLastError(connection, &refusal) != NATS_OK) throw std::runtime_error(refusal);
  }

  void disconnect() {
    if (connection_) natsConnection_Close(connection_.get());
    subscriptions_.clear();
    connection_.reset();
  }

  void reconnect() {
    disconnect();
    try {
      connect();
      last_failure_.clear();
    } catch (const std::runtime_error& error) {
      disconnect();
      if (std::exchange(last_failure_, error.what()) != error.what()) {
        spdlog::error("cannot connect to the bus: {}", error.what());
      }
    }
  }

  std::vector<Outgoing> take_waiting() {
    const std::scoped_lock lock(mutex_);
    waiting_bytes_ = 0;
    return std::exchange(waiting_, {});
  }

  void run(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      if (!connection_ || natsConnection_IsClosed(connection_.get())) {
        reconnect();
        take_waiting();
      }
      {
        std::unique_lock lock(mutex_);
        wake_.wait_for(lock, stop, between_attempts, [this] { return connection_ && !waiting_.empty(); });
      }
      send_waiting();
    }
    send_waiting();
  }

  // After a failure the stream may end in half a message, so the connection is of no more use.
  void send_waiting() {
    for (const auto& [to, message] : take_waiting()) {
      if (!connection_) return;
      const int size = static_cast<int>(message.size());
      if (natsConnection_Publish(connection_.get(), subject(to).c_str(), message.data(), size) != NATS_OK)
        disconnect();
    }
  }

  Owned<natsOptions> options_;
  std::string prefix_;
  NodeId self_;
  Hear hear_;
  std::atomic<std::size_t> max_message_bytes_ = 0;

  // The thread's own, while it runs.
  Owned<natsConnection> connection_;
  std::vector<Owned<natsSubscription>> subscriptions_;
  std::string last_failure_;

  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::vector<Outgoing> waiting_;
  std::size_t waiting_bytes_ = 0;

  std::jthread thread_;
};

}  // namespace

std::unique_ptr<Bus> connect_to_nats(const BusOptions& options, const std::string& cluster_name, NodeId self,
                                     Hear hear) {
  try {
    return std::make_unique<NatsBus>(options, cluster_name, self, std::move(hear));
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("cannot connect to the bus at {}: {}",
                                         fmt::join(options.address.value().servers, ","), error.what()));
  }
}

}  // namespace inarow::cluster
