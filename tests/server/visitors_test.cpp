#include "server/net/visitors.hpp"

#include <doctest/doctest.h>

namespace inarow {
namespace {

IpAddress address(std::string_view text) { return parse_address(text).value(); }

TEST_CASE("limits count an IPv4 address, or an IPv6 /64") {
  CHECK(limit_key(address("::ffff:192.0.2.7")) == "192.0.2.7");
  CHECK(limit_key(address("2001:db8:1:2:3:4:5:6")) == "2001:db8:1:2::");
}

TEST_CASE("subnets") {
  CHECK(Subnet::parse("192.0.2.64/26")->contains(address("192.0.2.127")));
  CHECK_FALSE(Subnet::parse("192.0.2.64/26")->contains(address("192.0.2.128")));
  CHECK_FALSE(Subnet::parse("0.0.0.0/0")->contains(address("2001:db8::1")));
  CHECK(Subnet::parse("2001:db8::/32")->contains(address("2001:db8:ffff::1")));
  for (const char* text : {"", "proxy", "192.0.2.0/", "192.0.2.0/33", "192.0.2.0/-1", "::/129", "::/1x"}) {
    CHECK_FALSE(Subnet::parse(text));
  }
}

TEST_CASE("the visitor is the rightmost address that is no trusted proxy") {
  const Proxies proxies(std::vector<std::string>{"127.0.0.1", "198.51.100.0/24"});
  const auto visitor = [&](std::string_view peer, std::string_view forwarded_for) {
    return limit_key(proxies.visitor(address(peer), forwarded_for));
  };
  CHECK(visitor("192.0.2.1", "203.0.113.9") == "192.0.2.1");
  CHECK(visitor("127.0.0.1", "203.0.113.9, 192.0.2.5 , 198.51.100.3") == "192.0.2.5");
  CHECK(visitor("127.0.0.1", "192.0.2.5:4711") == "192.0.2.5");
  CHECK(visitor("127.0.0.1", "[2001:db8::1]:4711") == "2001:db8::");
  CHECK(visitor("127.0.0.1", "192.0.2.5, unknown") == "127.0.0.1");
  CHECK(visitor("127.0.0.1", "") == "127.0.0.1");
}

TEST_CASE("an origin must be the server's own or be listed") {
  const std::vector<std::string> listed{"https://Example.org/"};
  CHECK(origin_is_allowed("http://games.test:8080", "GAMES.test:8080", listed));
  CHECK(origin_is_allowed("https://games.test", "games.test:443", listed));
  CHECK(origin_is_allowed("https://example.org", "games.test", listed));
  for (const char* origin :
       {"http://games.test:8081", "http://example.org", "https://example.org.test", "null"}) {
    CHECK_FALSE(origin_is_allowed(origin, "games.test:8080", listed));
  }
}

}  // namespace
}  // namespace inarow
