// Where a server is, from a WebSocket URL or from a link that its page shows.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace inarow::bots {

struct Address {
  bool secure = false;
  std::string host;  // an IPv6 address without its brackets
  std::string port;
  std::string authority;  // as the Host header wants it
  std::string target;

  [[nodiscard]] std::string url() const { return (secure ? "wss://" : "ws://") + authority + target; }
};

// A ws:// or wss:// URL; or http:// or https:// for the page, beside which the socket is.
std::optional<Address> parse_address(std::string_view url);

// The id in a link such as `http://host/#/t/ID`, or the text itself if it is no link.
std::string id_in(std::string_view id_or_link);

}  // namespace inarow::bots
