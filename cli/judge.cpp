#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "cli/command.hpp"
#include "cli/rule_flags.hpp"
#include "protocol/records/verdict.hpp"

namespace inarow::cli {
namespace {

constexpr SideLimits side_limits{1, max_board_size};

struct JudgeOptions {
  RuleFlags rules;
  std::vector<std::string> files;
};

// Stops just past the limit, so an endless stream is refused as quickly as a large file.
std::variant<JudgedRecord, RecordError> judge_file(const std::string& path, const GivenRules& given) {
  const auto close = [](std::FILE* file) { static_cast<void>(std::fclose(file)); };
  const std::unique_ptr<std::FILE, decltype(close)> opened(path == "-" ? nullptr
                                                                       : std::fopen(path.c_str(), "rb"));
  std::FILE* file = path == "-" ? stdin : opened.get();
  std::string bytes;
  std::array<char, 65536> block{};
  while (file != nullptr && bytes.size() <= max_record_bytes) {
    const std::size_t wanted = std::min(block.size(), max_record_bytes + 1 - bytes.size());
    const std::size_t count = std::fread(block.data(), 1, wanted, file);
    bytes.append(block.data(), count);
    if (count < wanted) break;
  }
  if (file == nullptr || std::ferror(file) != 0) {
    return RecordError{0, "cannot be read: " + std::generic_category().message(errno)};
  }
  return judge_record(bytes, given, side_limits, GivenBy::flags);
}

// Refuses flags that contradict each other, whatever a record may add to them.
void check_flags(GivenRules given) {
  if (!given.size && !given.rows && !given.cols) given.size = max_board_size;
  if (!given.k) given.k = std::min(renju_k, given.rules().size);
  if (const auto error = given.error(side_limits)) throw CLI::ValidationError(in_flags(*error));
}

int judge_files(const JudgeOptions& options) {
  const GivenRules given = options.rules.given();
  check_flags(given);
  int status = 0;
  for (const std::string& path : options.files) {
    const std::string name = path == "-" ? "standard input" : path;
    const auto result = judge_file(path, given);
    if (const auto* error = std::get_if<RecordError>(&result)) {
      fmt::print(stderr, "{}: {}\n", name, to_string(*error));
      status = exit_failure;
      continue;
    }
    const auto& record = std::get<JudgedRecord>(result);
    if (record.games > 1)
      fmt::print(stderr, "{}: of its {} games, only the first is judged\n", name, record.games);
    fmt::print("{}{}\n", options.files.size() > 1 ? path + ": " : "", name_of(record.verdict));
    if (std::fflush(stdout) != 0) throw std::system_error(errno, std::generic_category(), "standard output");
  }
  return status;
}

}  // namespace

Command add_judge(CLI::App& app) {
  const auto options = std::make_shared<JudgeOptions>();
  CLI::App* flags = app.add_subcommand("judge", "Referee game records: prints A, B, Draw or Pending");
  options->rules.add_to(*flags, side_limits);
  flags
      ->add_option(
          "FILE", options->files,
          fmt::format(
              "JSON, text, CSV, .psq, SGF, lettered moves or columns, up to {} MiB each; - is standard input",
              max_record_mib))
      ->required();
  flags->footer(
      "Flags override the record's own rules. Where neither says, the board is 3x3 and a whole side wins.");
  return {flags, [options] { return judge_files(*options); }};
}

}  // namespace inarow::cli
