// bench_load SECONDS ROUNDS PORT:PID:PLAYERS:SCRIPT...
// Loads servers on loopback, in turns of 50 ms so that a noisy machine is equally noisy for each, and
// prints a JSON line a server after every round. The scripts are `3x3`, `100x100`, `100x100-full` and `idle`.
#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <fstream>
#include <list>
#include <sstream>

#include "tests/bench/crowd.hpp"

namespace inarow::bench {
namespace {

using namespace std::chrono_literals;

Script script_named(const std::string& name) {
  const std::string classic = R"({"type":"seek"})";
  const std::string large = R"({"type":"seek","size":100,"k":5})";
  if (name == "idle") return {classic, {}};
  if (name == "3x3")
    return {classic, {{1, 1}, {0, 0}, {0, 1}, {2, 1}, {1, 0}, {1, 2}, {0, 2}, {2, 0}, {2, 2}}};
  Script script{large, {}};
  if (name == "100x100") {
    for (int ply = 0; ply < 9; ++ply) script.moves.push_back({50 + ply % 2, 50 + ply / 2});
    return script;
  }
  // xxoo, shifted by two on every other row, fills the board with no run longer than two.
  for (int ply = 0; ply < 100 * 100; ++ply) {
    const int row = ply / 100;
    const int within_four = std::array{0, 2, 1, 3}.at(ply % 4);
    script.moves.push_back({row, ply % 100 / 4 * 4 + (within_four + 2 * row) % 4});
  }
  return script;
}

double cpu_us(pid_t process) {
  clockid_t clock = 0;
  timespec used{};
  if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &used) != 0) {
    throw std::runtime_error("a server has gone");
  }
  return static_cast<double>(used.tv_sec) * 1e6 + static_cast<double>(used.tv_nsec) / 1e3;
}

std::int64_t resident_bytes(pid_t process) {
  std::int64_t pages = 0;
  std::ifstream(fmt::format("/proc/{}/statm", process)) >> pages >> pages;
  return pages * sysconf(_SC_PAGESIZE);
}

struct Target {
  Target(std::uint16_t port, pid_t server, int players, const std::string& script)
      : process(server),
        resident_at_start(resident_bytes(server)),
        crowd(port, players, script_named(script)) {
    crowd.play_for(1s);
  }

  void begin_round() {
    crowd.moves = 0;
    crowd.round_trips_ms.clear();
    cpu_us_at_start = cpu_us(process);
  }

  void report() {
    const double used_us = cpu_us(process) - cpu_us_at_start;
    auto& trips = crowd.round_trips_ms;
    std::ranges::sort(trips);
    fmt::print(R"({{"cpu_us":{},"moves":{},"p99_ms":{},"resident":{},"resident_at_start":{}}})"
               "\n",
               used_us, crowd.moves, trips.empty() ? 0 : trips[trips.size() * 99 / 100],
               resident_bytes(process), resident_at_start);
  }

  pid_t process;
  std::int64_t resident_at_start;
  Crowd crowd;
  double cpu_us_at_start = 0;
};

void run(const std::vector<std::string>& arguments) {
  if (rlimit descriptors{}; getrlimit(RLIMIT_NOFILE, &descriptors) == 0) {
    descriptors.rlim_cur = descriptors.rlim_max;
    setrlimit(RLIMIT_NOFILE, &descriptors);
  }
  std::list<Target> targets;
  for (std::size_t index = 2; index < arguments.size(); ++index) {
    std::istringstream parts(arguments[index]);
    std::uint16_t port = 0;
    pid_t process = 0;
    int players = 0;
    std::string script;
    char colon = 0;
    parts >> port >> colon >> process >> colon >> players >> colon >> script;
    targets.emplace_back(port, process, players, script);
  }
  constexpr auto turn = 50ms;
  const auto turns = std::chrono::seconds(std::stoi(arguments.at(0))) / turn;
  for (int round = 0; round < std::stoi(arguments.at(1)); ++round) {
    for (Target& target : targets) target.begin_round();
    for (int played = 0; played < turns; ++played) {
      for (Target& target : targets) target.crowd.play_for(turn);
    }
    for (Target& target : targets) target.report();
  }
}

}  // namespace
}  // namespace inarow::bench

int main(int argc, char** argv) {
  try {
    inarow::bench::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    fmt::print(stderr, "bench_load: {}\n", error.what());
    return 1;
  }
}
