#include "bots/match/entrants/launcher.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <thread>

#include "bots/match/entrants/engine_entrant.hpp"
#include "bots/match/files.hpp"
#include "bots/match/processes/kept_process.hpp"
#include "bots/match/processes/telling_line.hpp"
#include "server/net/http/assets.hpp"

namespace inarow::match {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// Such that more words can follow, even where it needs a shell.
Words words_of_command(const std::string& command) {
  Words words = bots::parse_command(command).words;
  if (words != Words{"/bin/sh", "-c", command}) return words;
  return {"/bin/sh", "-c", command + " \"$@\"", "sh"};
}

std::string seconds_text(milliseconds time) { return fmt::format("{}", in_seconds(time)); }

fs::path write_client(Language language, const fs::path& folder) {
  const std::string extension = language == Language::python ? ".py" : ".mjs";
  const auto assets = embedded_assets();
  const auto client = std::ranges::find(assets, "/examples/bot" + extension, &Asset::path);
  if (client == assets.end()) throw std::logic_error("the example client is not embedded");
  fs::path file = folder / ("inarow_bot" + extension);
  replace_file(file, client->bytes);
  return file;
}

// Node looks for packages from the script's folder upwards, and the client's is a temporary one.
void link_node_modules(fs::path from, const fs::path& folder) {
  while (!fs::exists(from / "node_modules/ws") && from.has_relative_path()) from = from.parent_path();
  fs::create_symlink(from / "node_modules", folder / "node_modules");
}

// Why the command failed, if it did.
std::optional<std::string> failure_of(const bots::CommandLine& command, milliseconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  KeptProcess process(command, {});
  std::string output;
  while (!process.ending() && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(milliseconds(5));
    output += process.read();
  }
  if (process.succeeded()) return std::nullopt;
  return error_line(output).value_or(last_line(output).value_or(process.ending().value_or("it hangs")));
}

}  // namespace

Launcher::Launcher(const Options& options, std::span<const Entrant> entrants, fs::path scratch)
    : options_(options), entrants_(entrants), scratch_(std::move(scratch)) {
  for (const Entrant& entrant : entrants) {
    const fs::path own_folder = scratch_ / fmt::format("entrant-{}", commands_.size() + 1);
    fs::create_directory(own_folder);
    commands_.push_back(prepare(entrant, own_folder));
  }
}

bots::CommandLine Launcher::prepare(const Entrant& entrant, const fs::path& own_folder) {
  switch (entrant.kind) {
    case Entrant::Kind::level:
    case Entrant::Kind::engine: return built_in(entrant, own_folder);
    case Entrant::Kind::command: return {words_of_command(entrant.program), fs::current_path()};
    case Entrant::Kind::file: return from_file(entrant, own_folder);
    case Entrant::Kind::missing: break;
  }
  return {};
}

bots::CommandLine Launcher::built_in(const Entrant& entrant, const fs::path& own_folder) const {
  const Limits& limits = options_.limits;
  const Words move_time{"--move-time", seconds_text(limits.move_time)};
  if (entrant.kind == Entrant::Kind::level) {
    return {Words{this_program(), "bot", "--level", entrant.program, "--token-file", own_folder / "token"} +
                move_time,
            own_folder};
  }
  return {Words{this_program(), engine_subcommand, "--engine=" + entrant.program, "--start-time",
                seconds_text(limits.start_time)} +
              move_time + flags_for(options_.rules),
          fs::current_path()};
}

bots::CommandLine Launcher::from_file(const Entrant& entrant, const fs::path& own_folder) {
  fs::path file = entrant.program;
  const auto language = language_of(file);
  if (language == Language::javascript) link_node_modules(file.parent_path(), own_folder);

  const bool is_submission = !entrant.folder.empty();
  const fs::path folder = is_submission ? own_folder / "files" : fs::current_path();
  if (is_submission) link_neighbours(entrant, folder);
  if (!language) return {{file}, folder};
  if (is_submission) {
    // Python follows a link, and would then take another student's random.py for its own module.
    std::error_code shows_when_started;
    fs::copy_file(file, folder / file.filename(), shows_when_started);
    file = folder / file.filename();
  }

  const Words interpreter = interpreter_for(*language, own_folder);
  if (is_whole_bot(file)) return {interpreter + Words{file}, folder};
  return {interpreter + Words{write_client(*language, own_folder), "--strategy", file}, folder};
}

// There it can read the files beside it by their names, and those that it makes are thrown away.
void Launcher::link_neighbours(const Entrant& entrant, const fs::path& folder) const {
  fs::create_directory(folder);
  for (const fs::path& entry : entries_of(entrant.folder)) {
    const bool is_an_entrant = std::ranges::count(entrants_, entry.string(), &Entrant::program) > 0;
    if (!is_an_entrant) fs::create_symlink(entry, folder / entry.filename());
  }
}

Words Launcher::interpreter_for(Language language, const fs::path& folder) {
  const bool is_python = language == Language::python;
  const std::string& command = is_python ? options_.interpreters.python : options_.interpreters.node;
  Words words = words_of_command(command);
  if (std::ranges::count(working_, language) > 0) return words;

  const Words trial = is_python
                          ? Words{"-c", "import websockets"}
                          : Words{"--input-type=module", "-e", "globalThis.WebSocket ?? await import('ws')"};
  if (const auto failure = failure_of({words + trial, folder}, options_.limits.start_time)) {
    throw std::runtime_error(fmt::format(
        "{} cannot run the bots: {}. {}", command, *failure,
        is_python
            ? "Install its websockets package (on Debian, python3-websockets), or give another with --python"
            : "Run `npm install ws` in the bots' folder, or give Node 22 or later with --node"));
  }
  working_.push_back(language);
  return words;
}

}  // namespace inarow::match
