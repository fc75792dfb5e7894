#include "server/cluster/bus_options.hpp"

#include <fmt/core.h>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <boost/url/parse.hpp>

namespace inarow::cluster {

std::optional<BusAddress> parse_bus_address(std::string_view urls) {
  std::vector<std::string> each;
  boost::split(each, urls, boost::is_any_of(","));
  BusAddress address;
  for (std::string& text : each) {
    boost::trim(text);
    const auto url = boost::urls::parse_uri(text);
    if (!url || (url->scheme() != "nats" && url->scheme() != "tls") || url->encoded_host().empty()) {
      return std::nullopt;
    }
    // What looks like a path or a query is likely the rest of a password that was not percent-encoded.
    if (url->encoded_path().size() > 1 || url->has_query() || url->has_fragment()) return std::nullopt;
    if (url->has_port() && url->port_number() == 0) return std::nullopt;
    address.servers.push_back(
        fmt::format("{}://{}", std::string(url->scheme()), std::string(url->encoded_host_and_port())));
    address.requires_tls |= url->scheme() == "tls";
    if (url->has_userinfo()) address.user = url->user();
    if (url->has_password()) address.password = url->password();
  }
  return address;
}

}  // namespace inarow::cluster
