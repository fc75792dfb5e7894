#include <doctest/doctest.h>

#include "server/net/addresses/address_limits.hpp"

namespace inarow {
namespace {

IpAddress address(std::string_view text) { return parse_address(text).value(); }

TEST_CASE("limits count an IPv4 address, or an IPv6 /64") {
  CHECK(limit_key(address("192.0.2.7")) == "192.0.2.7");
  CHECK(limit_key(address("::ffff:192.0.2.7")) == "192.0.2.7");
  CHECK(limit_key(address("::FFFF:c000:207")) == "192.0.2.7");
  CHECK(limit_key(address("2001:db8:1:2:3:4:5:6")) == "2001:db8:1:2::");
  CHECK(limit_key(address("fe80::1")) == "fe80::");
  CHECK(limit_key(address("::192.0.2.7")) == "::");
}

TEST_CASE("a range holds the addresses that share its prefix") {
  struct Example {
    std::string range, inside, outside;
  };
  const std::vector<Example> examples{
      {"192.0.2.7", "192.0.2.7", "192.0.2.6"},
      {"192.0.2.7/32", "::ffff:192.0.2.7", "::192.0.2.7"},
      {"192.0.2.64/26", "192.0.2.64", "192.0.2.63"},
      {"192.0.2.64/26", "192.0.2.127", "192.0.2.128"},
      {"192.0.2.77/24", "192.0.2.0", "192.0.3.77"},
      {"192.0.2.0/024", "192.0.2.255", "192.0.3.0"},
      {"0.0.0.0/0", "255.255.255.255", "2001:db8::1"},
      {"192.0.2.7/0", "0.0.0.0", "::1"},
      {"192.0.2.7/-0", "203.0.113.9", "::1"},
      {"::ffff:192.0.2.7", "192.0.2.7", "192.0.2.8"},
      {"::ffff:192.0.2.0/120", "192.0.2.255", "192.0.3.0"},
      {"::ffff:192.0.2.0/24", "203.0.113.9", "2001:db8::1"},
      {"::1", "::1", "127.0.0.1"},
      {"2001:db8::/32", "2001:db8:ffff::1", "2001:db9::"},
      {"2001:DB8:ffff::5/33", "2001:db8:8000::", "2001:db8:7fff::"},
      {"2001:db8::2/127", "2001:db8::3", "2001:db8::1"},
  };
  for (const Example& example : examples) {
    CAPTURE(example.range);
    const auto range = AddressRange::parse(example.range);
    REQUIRE(range);
    CHECK(range->contains(address(example.inside)));
    CHECK_FALSE(range->contains(address(example.outside)));
  }
  CHECK(AddressRange::parse("::/0")->contains(address("192.0.2.7")));
  CHECK(AddressRange::parse("::/0")->contains(address("ffff::")));
}

TEST_CASE("what is not a range is refused") {
  const std::vector<std::vector<std::string>> kinds{
      {"", "/", "/8", "proxy", "localhost", "192.0.2", "192.0.2.256", "192.0.2.07", "0x7f.0.0.1",
       "2130706433"},
      {" 192.0.2.7", "192.0.2.7 ", "192.0.2.7:80", "[::1]", "[::1]:80", "1::2::3"},
      {"fe80::1%lo", "fe80::1%1", "fe80::1%", "::1%0", "fe80::%1/64", "192.0.2.7%1"},
      {"192.0.2.0/", "192.0.2.0/33", "192.0.2.0/-1", "192.0.2.0/+8", "192.0.2.0/ 8", "192.0.2.0/8/8"},
      {"192.0.2.0/255.255.255.0", "::/129", "::/1x", "192.0.2.0/65536", "192.0.2.0/4294967296",
       "::/4294967296"},
  };
  for (const auto& texts : kinds) {
    for (const std::string& text : texts) {
      CAPTURE(text);
      CHECK_FALSE(AddressRange::parse(text));
    }
  }
}

TEST_CASE("the client is the rightmost address that is no trusted proxy") {
  const TrustedProxies proxies(std::vector<std::string>{"127.0.0.1", "198.51.100.0/24"});
  const auto client = [&](std::string_view remote, std::string_view forwarded_for) {
    return limit_key(proxies.client_address(address(remote), forwarded_for));
  };
  CHECK(client("192.0.2.1", "203.0.113.9") == "192.0.2.1");
  CHECK(client("::ffff:127.0.0.1", "203.0.113.9") == "203.0.113.9");
  CHECK(client("127.0.0.1", "203.0.113.9, 192.0.2.5 ,\t198.51.100.3") == "192.0.2.5");
  CHECK(client("127.0.0.1", "192.0.2.5, ::ffff:198.51.100.3") == "192.0.2.5");
  CHECK(client("127.0.0.1", "198.51.100.4, 198.51.100.3") == "198.51.100.4");
  CHECK(client("127.0.0.1", "192.0.2.5:4711") == "192.0.2.5");
  CHECK(client("127.0.0.1", "[2001:db8::1]") == "2001:db8::");
  CHECK(client("127.0.0.1", "[2001:db8::1]:4711") == "2001:db8::");

  // An entry that cannot be read ends the search, at the proxy that wrote it.
  CHECK(client("127.0.0.1", "192.0.2.5, unknown, 198.51.100.3") == "198.51.100.3");
  for (const std::string list : {"", "192.0.2.5,", "192.0.2.5, unknown", "192.0.2.5/32", "\"192.0.2.5\"",
                                 "fe80::1%lo", "[fe80::1%1]:4711"}) {
    CAPTURE(list);
    CHECK(client("127.0.0.1", list) == "127.0.0.1");
  }
}

TEST_CASE("an address has a limit for each kind of connection, and gets back what it closes") {
  const NetPolicy policy{.max_connections_per_address = 1, .max_http_connections_per_address = 1};
  const TrustedProxies proxies(std::vector<std::string>{"127.0.0.1"});
  AddressLimits limits(policy, proxies);
  const IpAddress laptop = address("2001:db8::1");
  const IpAddress phone = address("2001:db8::2");

  CHECK(limits.add_http_connection(laptop));
  CHECK(limits.add_websocket(laptop));
  CHECK_FALSE(limits.add_http_connection(phone));
  CHECK_FALSE(limits.add_websocket(phone));
  CHECK(limits.add_websocket(address("2001:db8:0:1::1")));
  limits.remove_websocket(laptop);
  CHECK(limits.add_websocket(phone));
  CHECK_FALSE(limits.add_http_connection(phone));

  const IpAddress proxy = address("127.0.0.1");
  CHECK(limits.add_http_connection(proxy));
  CHECK(limits.add_http_connection(proxy));
}

}  // namespace
}  // namespace inarow
