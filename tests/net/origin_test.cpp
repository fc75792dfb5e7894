#include "server/net/http/origin.hpp"

#include <doctest/doctest.h>

#include <vector>

namespace inarow {
namespace {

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
