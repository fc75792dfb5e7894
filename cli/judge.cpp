#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include <inarow/engine/judge.hpp>

#include "cli/command.hpp"
#include "protocol/records/record.hpp"

namespace inarow::cli {
namespace {

struct JudgeOptions {
  std::optional<int> size;
  std::optional<int> k;
  std::string rule;
  std::vector<std::string> files;
};

// Stops just past the limit, so an endless stream is refused as quickly as a large file.
Reading read_file(const std::string& path) {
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
  return read_record(bytes);
}

RecordError explain(const IllegalMove& illegal, const Record& record, const Rules& rules) {
  const std::size_t index = illegal.number - 1;
  std::string cause = "the game was already over";
  if (illegal.cause == Illegal::off_board) {
    cause = fmt::format("off the board, whose rows and columns run from {} to {}", record.counts_from,
                        rules.size - 1 + record.counts_from);
  } else if (illegal.cause == Illegal::cell_taken) {
    const auto first = std::find(record.moves.begin(), record.moves.end(), record.moves.at(index));
    cause = fmt::format("the cell was already taken by move {}", first - record.moves.begin() + 1);
  }
  return {record.lines.at(index), fmt::format("move {} is illegal: {}", illegal.number, cause)};
}

std::variant<Verdict, RecordError> judge_file(const std::string& path, const JudgeOptions& options) {
  const Reading reading = read_file(path);
  if (const auto* error = std::get_if<RecordError>(&reading)) return *error;
  const auto& record = std::get<Record>(reading);
  Rules rules;
  rules.size = options.size.value_or(record.size.value_or(rules.size));
  rules.k = options.k.value_or(record.k.value_or(rules.size));
  rules.rule = rule_named(options.rule).value_or(record.rule.value_or(rules.rule));
  if (rules.k > rules.size) {
    return RecordError{
        0, fmt::format("{0} in a row doesn't fit a {1}x{1} board; give --size or --k", rules.k, rules.size)};
  }
  const Judgement judgement = judge(record.moves, rules);
  if (judgement.illegal) return explain(*judgement.illegal, record, rules);
  return judgement.verdict;
}

int judge_files(const JudgeOptions& options) {
  if (options.size && options.k > options.size) throw CLI::ValidationError("--k must not exceed --size");
  int status = 0;
  for (const std::string& path : options.files) {
    const auto result = judge_file(path, options);
    if (const auto* error = std::get_if<RecordError>(&result)) {
      const std::string line = error->line > 0 ? fmt::format("line {}: ", error->line) : "";
      fmt::print(stderr, "{}: {}{}\n", path == "-" ? "standard input" : path, line, error->message);
      status = exit_failure;
      continue;
    }
    fmt::print("{}{}\n", options.files.size() > 1 ? path + ": " : "", name_of(std::get<Verdict>(result)));
    if (std::fflush(stdout) != 0) throw std::system_error(errno, std::generic_category(), "standard output");
  }
  return status;
}

}  // namespace

Command add_judge(CLI::App& app) {
  const auto options = std::make_shared<JudgeOptions>();
  CLI::App* flags = app.add_subcommand("judge", "Referee game records: prints A, B, Draw or Pending");
  flags->add_option("--size", options->size, "Board size (default: the record's, else 3)")
      ->check(CLI::Range(1, max_board_size));
  flags->add_option("--k", options->k, "Marks in a row to win (default: the record's, else the size)")
      ->check(CLI::Range(1, max_board_size));
  flags
      ->add_option("--rule", options->rule,
                   "Whether a longer run wins (default: the record's, else freestyle)")
      ->check(CLI::IsMember({"freestyle", "exact"}));
  flags
      ->add_option(
          "FILE", options->files,
          fmt::format("JSON, text, CSV or .psq, up to {} MiB each; - is standard input", max_record_mib))
      ->required();
  return {flags, [options] { return judge_files(*options); }};
}

}  // namespace inarow::cli
