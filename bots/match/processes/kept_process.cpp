#include "bots/match/processes/kept_process.hpp"

#include <charconv>

#include "bots/match/processes/keeper.hpp"

namespace inarow::match {
namespace {

using namespace std::chrono_literals;

// All that a pipe holds, and no more, so that a program which prints without end holds up no other.
constexpr std::size_t most_bytes_at_once = 65536;

bots::CommandLine under_keeper(const bots::CommandLine& command, const std::filesystem::path& litter) {
  bots::CommandLine kept{{this_program(), keeper_subcommand, "--litter", litter, "run"}, command.folder};
  kept.words.insert(kept.words.end(), command.words.begin(), command.words.end());
  return kept;
}

}  // namespace

const std::string& this_program() {
  static const std::string path = std::filesystem::read_symlink("/proc/self/exe");
  return path;
}

KeptProcess::KeptProcess(const bots::CommandLine& command, const std::filesystem::path& litter)
    : process_(under_keeper(command, litter)) {}

KeptProcess::~KeptProcess() {
  stop();
  process_.ending(30s);
}

std::string KeptProcess::read() {
  std::string output;
  while (!ending_ && output.size() < most_bytes_at_once) {
    const auto more = process_.read(0ms);
    if (!more) ending_ = process_.ending(0ms);
    if (!more || more->empty()) break;
    output += *more;
  }
  if (pid_t pid = 0;
      !keeper_ && std::from_chars(output.data(), output.data() + output.size(), pid).ec == std::errc()) {
    keeper_ = pid;
    output.erase(0, output.find('\n') + 1);
  }
  return output;
}

void KeptProcess::stop() { process_.write("\n"); }

}  // namespace inarow::match
