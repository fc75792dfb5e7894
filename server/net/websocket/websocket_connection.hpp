// A connection once it is a WebSocket.
#pragma once

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>

#include "server/net/connections/asio_types.hpp"
#include "server/net/websocket/dependencies.hpp"

namespace inarow {

using Handshake = boost::beast::http::request<boost::beast::http::string_body>;

// Answers the handshake, and carries messages to and from `play` until the connection ends.
void serve_websocket(const WebSocketDependencies& dependencies, Socket socket, const Handshake& handshake,
                     const IpAddress& client);

}  // namespace inarow
