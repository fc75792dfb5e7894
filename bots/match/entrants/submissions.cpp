#include "bots/match/entrants/submissions.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "bots/match/files.hpp"
#include "protocol/records/fields.hpp"

namespace inarow::match {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_script_bytes = std::size_t{16} << 20;
constexpr std::array usual_names{"my_bot", "bot", "main", "run"};

// A file that cannot be read is its program's trouble, and shows when that starts.
std::string start_of(const fs::path& file, std::size_t most) {
  try {
    return read_file(file, most);
  } catch (const std::system_error&) {
    return "";
  }
}

bool is_program(const fs::path& file) {
  std::error_code ignored;
  if (!fs::is_regular_file(file, ignored)) return false;
  if (language_of(file)) return true;
  // On a memory stick every file is executable.
  const std::string start = start_of(file, 4);
  return ::access(file.c_str(), X_OK) == 0 && (start.starts_with("#!") || start == "\177ELF");
}

bool is_client(const fs::path& file) { return file.stem() == "inarow_bot"; }

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

Entrant entrant_in(const fs::path& folder, int wrappers_left = 2) {
  Entrant entrant{.kind = Entrant::Kind::missing, .folder = folder};
  if (::access(folder.c_str(), R_OK | X_OK) != 0) {
    entrant.program = "its folder cannot be read";
    return entrant;
  }
  std::vector<fs::path> programs = entries_of(folder);
  // Unpacking an archive often gives a folder in a folder.
  if (programs.size() == 1 && is_folder(programs.front()) && wrappers_left > 0) {
    return entrant_in(programs.front(), wrappers_left - 1);
  }
  std::erase_if(programs, [](const fs::path& file) { return !is_program(file) || is_client(file); });
  const auto rank = [](const fs::path& file) {
    return std::ranges::find(usual_names, file.stem().string()) - usual_names.begin();
  };
  const auto best = std::ranges::min_element(programs, {}, rank);
  if (programs.empty()) {
    entrant.program = "its folder has no .py, .mjs or .js file, and no executable";
  } else if (programs.size() > 1 && rank(*best) == std::ssize(usual_names)) {
    entrant.program = "its folder has several programs, and none is named my_bot, bot, main or run";
  } else {
    entrant.kind = Entrant::Kind::file;
    entrant.program = *best;
  }
  return entrant;
}

}  // namespace

std::optional<Language> language_of(const fs::path& file) {
  const std::string extension = records::keyword(file.extension().string());
  if (extension == "py") return Language::python;
  if (extension == "mjs" || extension == "js") return Language::javascript;
  return std::nullopt;
}

bool is_whole_bot(const fs::path& script) {
  const std::string text = start_of(script, most_script_bytes);
  const auto has = [&](std::string_view word) { return text.find(word) != std::string::npos; };
  return has("tournament_enter") || (has("url") && !has("choose_move"));
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    const bool is_litter = name.starts_with('.') || name.ends_with(".token") ||
                           records::among(name, {"__pycache__", "__MACOSX", "node_modules"});
    if (!is_litter) entries.push_back(entry.path());
  }
  std::ranges::sort(entries);
  return entries;
}

Submissions find_submissions(const fs::path& folder, const fs::path& out) {
  Submissions found;
  for (const fs::path& entry : entries_of(fs::canonical(folder))) {
    std::error_code ignored;
    const std::string name = entry.filename();
    const bool holds_results = fs::equivalent(entry, out, ignored) || fs::exists(entry / "match.db", ignored);
    if (holds_results || is_client(entry)) continue;
    if (is_folder(entry)) {
      Entrant& entrant = found.entrants.emplace_back(entrant_in(entry));
      entrant.name = entrant.longer_name = name;
    } else if (is_program(entry)) {
      const std::string short_name = language_of(entry) ? entry.stem().string() : name;
      found.entrants.push_back({short_name, name, Entrant::Kind::file, entry, entry.parent_path()});
    } else {
      found.passed_over.push_back(name);
    }
  }
  return found;
}

}  // namespace inarow::match
