#include "server/net/connections/shutdown.hpp"

#include <doctest/doctest.h>

namespace inarow {
namespace {

using Phase = Shutdown::Phase;

// It stays open until the test takes it out of the registry.
struct SlowConnection final : Connection {
  void check_timeouts(Instant /*now*/) override {}
  void shut_down() override { ++times_asked; }

  int times_asked = 0;
};

struct Stopping {
  Stopping() { shutdown.begin(start); }

  const Instant start{};
  ConnectionRegistry registry;
  std::shared_ptr<SlowConnection> connection = std::make_shared<SlowConnection>();
  ConnectionId id = registry.add(connection);
  Shutdown shutdown{registry};
};

TEST_CASE_FIXTURE(Stopping, "connections close once all is announced, and the stop ends with the last") {
  shutdown.advance(start, false);
  CHECK(shutdown.phase() == Phase::draining);
  CHECK(connection->times_asked == 0);

  shutdown.advance(start, true);
  shutdown.begin(start);
  shutdown.advance(start, true);
  CHECK(shutdown.phase() == Phase::closing);
  CHECK(connection->times_asked == 1);

  registry.remove(id);
  shutdown.advance(start, true);
  CHECK(shutdown.phase() == Phase::complete);
}

TEST_CASE_FIXTURE(Stopping, "a stuck commit and a stuck client cannot hold up a stop for five seconds") {
  shutdown.advance(shutdown.deadline().value(), false);
  CHECK(shutdown.phase() == Phase::closing);

  const Instant end = shutdown.deadline().value();
  shutdown.advance(end - Millis(1), false);
  CHECK(shutdown.phase() == Phase::closing);
  shutdown.advance(end, false);
  CHECK(shutdown.phase() == Phase::complete);
  CHECK(whole_ms(end - start) < 5000);
}

}  // namespace
}  // namespace inarow
