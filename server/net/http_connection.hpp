// A connection while it speaks HTTP.
#pragma once

#include "server/net/gateway.hpp"

namespace inarow {

// Answers requests until the connection closes or becomes a WebSocket.
void serve_http(Gateway& gateway, Socket socket, const IpAddress& peer);

}  // namespace inarow
