#include "bots/match/relay/program_copy.hpp"

#include <fmt/core.h>

#include "bots/match/processes/telling_line.hpp"
#include "bots/token_file.hpp"

namespace inarow::match {
namespace {

constexpr std::size_t most_recent_bytes = 16384;

bots::CommandLine command_to_play(const ProgramCopy::Launch& launch, const std::string& url) {
  bots::CommandLine command = launch.command;
  std::vector<std::string>& words = command.words;
  words.insert(words.end(), {"--url", url});
  if (launch.name.starts_with('-')) {
    words.push_back("--name=" + launch.name);  // or it would be taken for a flag
  } else {
    words.insert(words.end(), {"--name", launch.name});
  }
  words.insert(words.end(), {"--tournament", launch.tournament});
  return command;
}

}  // namespace

ProgramCopy::ProgramCopy(Sockets& sockets, const Launch& launch, const Limits& limits, OutputLog& log,
                         Receive receive)
    : limits_(limits),
      log_(log),
      channel_(sockets.listen({.opened = [] {},
                               .received =
                                   [this, receive = std::move(receive)](std::string_view text) {
                                     if (!is_stopped_) receive(*this, decode_request(text));
                                   },
                               .closed = [this](const std::string&) { is_welcomed_ = false; }})),
      process_(command_to_play(launch, channel_->url()),
               launch.command.folder / bots::usual_token_file(channel_->url(), launch.name)) {}

std::optional<std::string> ProgramCopy::check(Instant now) {
  take_output();
  if (is_stopped_) return std::nullopt;
  if (const auto& ending = process_.ending()) {
    if (auto error = error_line(recent_output_)) return error;
    const auto last = last_line(recent_output_);
    return fmt::format("it {}{}", *ending, last ? "; its last line was: " + *last : "");
  }
  if (is_welcomed_) return std::nullopt;
  if (!awaited_since_) awaited_since_ = now;
  // An engine's bridge has the same limit, and the better explanation.
  if (now - *awaited_since_ < limits_.start_time + limits_.start_time / 10) return std::nullopt;
  const auto last = last_line(recent_output_);
  return fmt::format("it did not connect and say hello within {} s{}", in_seconds(limits_.start_time),
                     last ? "; its last line was: " + *last : "");
}

std::optional<std::string> ProgramCopy::check_memory(const ProcessTable& processes) const {
  const auto keeper = process_.keeper();
  if (is_stopped_ || !keeper || !processes.descendants_exceed(*keeper, limits_.memory_mib * 1024)) {
    return std::nullopt;
  }
  return fmt::format("it passed the memory limit of {} MiB, and was killed", limits_.memory_mib);
}

void ProgramCopy::welcome() {
  is_welcomed_ = has_started_ = true;
  awaited_since_.reset();
}

void ProgramCopy::begin_game() {
  take_output();
  recent_output_.clear();
  ++games_begun_;
}

void ProgramCopy::stop() {
  is_stopped_ = true;
  process_.stop();
}

std::optional<std::string> ProgramCopy::printed_error() {
  take_output();
  return error_line(recent_output_);
}

void ProgramCopy::take_output() {
  const std::string output = process_.read();
  log_.write(output);
  recent_output_ += output;
  if (recent_output_.size() > most_recent_bytes)
    recent_output_.erase(0, recent_output_.size() - most_recent_bytes);
}

}  // namespace inarow::match
