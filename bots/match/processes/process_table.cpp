#include "bots/match/processes/process_table.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <charconv>
#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <optional>
#include <string>

namespace inarow::match {
namespace {

// Adds up these lines of a file such as /proc/PID/status. Nothing for a process that has gone.
std::optional<std::int64_t> sum_of(pid_t pid, std::string_view file,
                                   std::initializer_list<std::string_view> keys) {
  std::ifstream input(fmt::format("/proc/{}/{}", pid, file));
  std::optional<std::int64_t> sum;
  for (std::string line; std::getline(input, line);) {
    for (const std::string_view key : keys) {
      if (line.starts_with(key)) sum = sum.value_or(0) + std::stoll(line.substr(key.size()));
    }
  }
  return sum;
}

}  // namespace

void ProcessTable::refresh() {
  std::set<pid_t> strangers;
  std::map<pid_t, pid_t> parents;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    const std::string name = entry.path().filename();
    pid_t pid = 0;
    if (std::from_chars(name.data(), name.data() + name.size(), pid).ec != std::errc()) continue;
    if (strangers_.contains(pid)) {
      strangers.insert(pid);
    } else if (const auto parent = sum_of(pid, "status", {"PPid:"})) {
      parents[pid] = static_cast<pid_t>(*parent);
    }
  }
  // A parent that has just gone leaves its children undecided until the next time.
  children_.clear();
  for (const auto& [pid, parent] : parents) {
    const bool is_stranger = pid != ::getpid() && (parent == 0 || strangers.contains(parent));
    if (is_stranger) strangers.insert(pid);
    children_.emplace(parent, pid);
  }
  strangers_ = std::move(strangers);
}

std::vector<pid_t> ProcessTable::descendants_of(pid_t ancestor) const {
  std::vector<pid_t> found{ancestor};
  for (std::size_t index = 0; index < found.size() && found.size() <= children_.size(); ++index) {
    const auto [first, last] = children_.equal_range(found[index]);
    for (auto child = first; child != last; ++child) found.push_back(child->second);
  }
  found.erase(found.begin());
  return found;
}

bool ProcessTable::descendants_exceed(pid_t ancestor, std::int64_t kib) const {
  const std::vector<pid_t> family = descendants_of(ancestor);
  std::int64_t with_shared = 0;
  for (const pid_t pid : family) with_shared += sum_of(pid, "status", {"VmRSS:", "VmSwap:"}).value_or(0);
  if (with_shared <= kib || family.size() == 1) return with_shared > kib;
  // This is exact, but has the kernel walk every page.
  std::int64_t exact = 0;
  for (const pid_t pid : family) exact += sum_of(pid, "smaps_rollup", {"Pss:", "SwapPss:"}).value_or(0);
  return exact > kib;
}

}  // namespace inarow::match
