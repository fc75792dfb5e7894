// What `play` needs of the network: somewhere to put each connection's output.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/ids.hpp"

namespace inarow {

// Never reused, so output for a connection that has gone is simply dropped.
using ConnectionId = std::uint64_t;

// A process's own connections are numbered below this, and those that other nodes hold for it from here on.
inline constexpr ConnectionId first_remote_connection = ConnectionId{1} << 40;
constexpr bool is_remote(ConnectionId connection) { return connection >= first_remote_connection; }

// How a tournament or the lobby stands. It is large and often repeated, so all its readers share one text.
struct Update {
  std::optional<TournamentNumber> subject;  // nothing for the lobby
  std::shared_ptr<const std::string> text;
};

enum class Expulsion : std::uint8_t {
  too_many_requests,
  banned,
  erased,
  interrupted,  // the node has lost its leader, and the client should come back as after a restart
};

// None of these may call the `Service` before returning, and `Service::receive` calls none of them.
class Sink {
 public:
  virtual ~Sink() = default;

  virtual void send(ConnectionId connection, std::string_view text) = 0;
  // As `send`, but it may wait for a slow reader without counting against their limit. A later update of the
  // same subject then takes its place, and comes again behind any output that lies between them.
  virtual void send_update(ConnectionId connection, const Update& update) = 0;
  virtual void expel(ConnectionId connection, Expulsion cause) = 0;
  // The connection's next request may be read, after `Service::receive` returned false.
  virtual void resume(ConnectionId connection) = 0;
};

}  // namespace inarow
