// A connection once it is a WebSocket.
#pragma once

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>

#include "server/net/gateway.hpp"

namespace inarow {

using UpgradeRequest = boost::beast::http::request<boost::beast::http::string_body>;

void serve_websocket(Gateway& gateway, Socket socket, const UpgradeRequest& request, std::string address);

}  // namespace inarow
