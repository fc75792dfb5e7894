#include "bots/address.hpp"

#include <boost/url/parse.hpp>

namespace inarow::bots {

std::optional<Address> parse_address(std::string_view url) {
  using boost::urls::scheme;
  const auto parsed = boost::urls::parse_uri(url);
  if (!parsed || parsed->encoded_host().empty()) return std::nullopt;
  const scheme kind = parsed->scheme_id();
  const bool page = kind == scheme::http || kind == scheme::https;
  if (!page && kind != scheme::ws && kind != scheme::wss) return std::nullopt;
  // Boost 1.81 wraps some numbers that are too large for a port.
  if (parsed->has_port() && std::string(parsed->port()) != std::to_string(parsed->port_number())) {
    return std::nullopt;
  }

  Address address{.secure = kind == scheme::wss || kind == scheme::https, .host = parsed->host_address()};
  const int usual_port = address.secure ? 443 : 80;
  address.port = std::to_string(parsed->has_port() ? parsed->port_number() : usual_port);
  address.authority = std::string(parsed->encoded_host_and_port());
  address.target = std::string(parsed->encoded_path());
  if (address.target.empty() || address.target.ends_with('/') || page) {
    if (address.target.ends_with('/')) address.target.pop_back();
    if (!address.target.ends_with("/ws")) address.target += "/ws";
  }
  if (!page && parsed->has_query()) address.target += "?" + std::string(parsed->encoded_query());
  return address;
}

std::string id_in(std::string_view id_or_link) {
  return std::string(id_or_link.substr(id_or_link.rfind('/') + 1));
}

}  // namespace inarow::bots
