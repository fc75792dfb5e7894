#include "server/opponents/fair_queue.hpp"

#include <doctest/doctest.h>

namespace inarow::testing {
namespace {

// Each letter is one task from that address. Gives the addresses of the tasks that were dropped.
std::string add(FairQueue& queue, const std::string& addresses) {
  std::string dropped;
  for (const char address : addresses) {
    if (const auto task = queue.add({.address = {address}})) dropped += task->address;
  }
  return dropped;
}

std::vector<FairQueue::Started> start_all(FairQueue& queue) {
  std::vector<FairQueue::Started> running;
  while (auto started = queue.start_next()) running.push_back(std::move(*started));
  return running;
}

std::string addresses_of(const std::vector<FairQueue::Started>& tasks) {
  std::string addresses;
  for (const auto& started : tasks) addresses += started.task.address;
  return addresses;
}

// One task at a time. Those of address "s" are short.
std::string run_all(FairQueue& queue) {
  std::string order;
  while (const auto started = queue.start_next()) {
    order += started->task.address;
    queue.finish(*started, Millis(started->task.address == "s" ? 1 : 100));
  }
  return order;
}

TEST_CASE("addresses are served in turn") {
  FairQueue queue({.max_waiting = 100});
  add(queue, "aaaaabbc");
  CHECK(run_all(queue) == "abcabaaa");
}

TEST_CASE("an address with short tasks keeps its turn until it has had its time") {
  FairQueue queue({.max_waiting = 100, .turn_length = Millis(3)});
  add(queue, "aaasssssssbb");
  CHECK(run_all(queue) == "asssbasssbas");
}

TEST_CASE("one address's tasks go by rank, and a full queue drops its last") {
  FairQueue queue({.max_waiting = 3});
  for (const int rank : {5, 9, 1}) CHECK(!queue.add({.address = "a", .rank = rank}));
  CHECK(queue.add({.address = "a", .rank = 3}).value().rank == 9);
  for (const int rank : {1, 3, 5}) {
    const auto started = queue.start_next().value();
    CHECK(started.task.rank == rank);
    queue.finish(started, {});
  }
}

TEST_CASE("a full queue makes room at the cost of the longest backlog") {
  FairQueue queue({.max_waiting = 4});
  CHECK(add(queue, "aaaaaa") == "aa");
  CHECK(add(queue, "bbb") == "aab");
  CHECK(add(queue, "cde") == "abe");
  CHECK(run_all(queue) == "abcd");
}

TEST_CASE("spare threads are only for addresses with nothing running") {
  FairQueue queue({.threads = 2, .spare_threads = 2, .max_waiting = 100});
  add(queue, "aaaa");
  const auto first = start_all(queue);
  CHECK(addresses_of(first) == "aa");
  add(queue, "bbcd");
  CHECK(addresses_of(start_all(queue)) == "bc");

  queue.finish(first[1], {});
  const auto next = start_all(queue);
  CHECK(addresses_of(next) == "d");
  CHECK(next.at(0).turn.slot == first[1].turn.slot);
}

TEST_CASE("two backlogs divide the threads evenly") {
  FairQueue queue({.threads = 4, .max_waiting = 100});
  add(queue, "aaaaaaaabbbbbbbb");
  CHECK(addresses_of(start_all(queue)) == "abab");
}

TEST_CASE("a task's share of its time does not depend on another address's backlog") {
  for (const std::size_t backlog : {1, 1000}) {
    FairQueue queue({.spare_threads = 1, .max_waiting = 2000});
    add(queue, std::string(backlog, 'a') + "b");
    const auto running = start_all(queue);
    CHECK(running.at(0).turn.share == doctest::Approx(1.0 / static_cast<double>(backlog)));
    CHECK(running.at(1).turn.share == 1);
  }
}

TEST_CASE("more addresses than threads share the time") {
  FairQueue queue({.spare_threads = 1, .max_waiting = 100});
  add(queue, "abbcd");
  const auto running = start_all(queue);
  CHECK(running.at(0).turn.share == 0.5);
  CHECK(running.at(1).turn.share == 0.25);
}

}  // namespace
}  // namespace inarow::testing
