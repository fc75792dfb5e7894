#include "bots/match/entrants/entrant_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "bots/gomocup/command_line.hpp"
#include "bots/match/entrants/submissions.hpp"
#include "bots/warning.hpp"
#include "protocol/names.hpp"
#include "protocol/records/encoding.hpp"
#include "protocol/records/fields.hpp"
#include "protocol/records/text.hpp"

namespace inarow::match {
namespace {

namespace fs = std::filesystem;
using records::excerpt;
using Kind = Entrant::Kind;

struct Spec {
  std::optional<std::string> name;
  std::string kind;
  std::string text;
};

// A name may hold a colon, and a command an equals sign.
Spec split_spec(const std::string& typed) {
  for (std::size_t start = 0;;) {
    const std::size_t colon = typed.find(':', start);
    const std::string kind = typed.substr(start, colon - start);
    if (colon != std::string::npos && records::among(kind, {"level", "engine", "bot", "folder"})) {
      const std::string text(records::trimmed(std::string_view(typed).substr(colon + 1)));
      if (text.empty()) throw UsageError(fmt::format("{} needs something after the colon", excerpt(typed)));
      return {start > 0 ? std::optional(typed.substr(0, start - 1)) : std::nullopt, kind, text};
    }
    start = typed.find('=', start) + 1;
    if (start == 0) break;
  }
  throw UsageError(
      fmt::format("{} is no entrant. Write level:LEVEL, engine:COMMAND, bot:COMMAND or folder:PATH, and put "
                  "a command that "
                  "has spaces in quotes",
                  excerpt(typed)));
}

// After the last script of the command, or else its first file, or else its first word.
void name_after_command(Entrant& entrant) {
  const std::vector<std::string> words = bots::parse_command(entrant.program).words;
  fs::path file = words.front() == "/bin/sh" ? "bot" : words.front();
  const auto is_file = [](const fs::path& word) {
    std::error_code ignored;
    return word.is_absolute() && word.parent_path().filename() != "bin" && fs::is_regular_file(word, ignored);
  };
  if (const auto first = std::ranges::find_if(words, is_file); first != words.end()) file = *first;
  for (const std::string& word : words) {
    if (language_of(word)) file = word;
  }
  entrant.name = file.stem();
  std::error_code ignored;
  const bool is_here = fs::equivalent(file.parent_path(), ".", ignored);
  entrant.longer_name =
      is_here ? file.filename() : file.lexically_normal().parent_path().filename() / file.stem();
}

Entrant entrant_for(const Spec& spec) {
  Entrant entrant{.name = spec.text, .longer_name = spec.text, .program = spec.text};
  if (spec.kind == "level") {
    if (!level_named(spec.text)) {
      throw UsageError(fmt::format("{} is no level. There are {}", excerpt(spec.text),
                                   fmt::join(words_of(Level{}), ", ")));
    }
  } else {
    entrant.kind = spec.kind == "engine" ? Kind::engine : Kind::command;
    name_after_command(entrant);
    const std::vector<std::string> words = bots::parse_command(spec.text).words;
    if (spec.kind == "bot" && words.size() == 1 && language_of(words.front())) {
      entrant.kind = Kind::file;
      entrant.program = fs::absolute(words.front()).lexically_normal();
    }
  }
  if (!spec.name) return entrant;
  if (!clean_name(*spec.name, max_player_name)) {
    throw UsageError(fmt::format("{} is no name: a name has 1 to {} characters, and no control characters",
                                 excerpt(*spec.name), max_player_name));
  }
  entrant.name = entrant.longer_name = *spec.name;
  return entrant;
}

std::vector<Entrant> submissions_for(const Spec& spec, const fs::path& out) {
  if (spec.name) throw UsageError("a folder takes no NAME=, since each submission is named after its file");
  // A shell leaves a ~ after the colon as it is.
  const fs::path folder =
      spec.text.starts_with("~/") ? bots::parse_command("~").words.front() + spec.text.substr(1) : spec.text;
  if (!fs::is_directory(folder)) throw UsageError(fmt::format("{} is no folder", excerpt(spec.text, 200)));
  Submissions found = find_submissions(folder, out);
  for (const std::string& name : found.passed_over) {
    bots::warn(
        fmt::format("{} is no script, executable or folder, so it does not enter", excerpt(name, 200)));
  }
  if (found.entrants.empty()) throw UsageError(fmt::format("{} has no submissions", excerpt(spec.text, 200)));
  return std::move(found.entrants);
}

// A file's name may be anything, and a player's may not.
std::string fitted(const std::string& text, std::size_t most) {
  if (auto name = clean_name(text, most)) return *name;
  const std::string quoted = excerpt(records::valid_utf8(text), static_cast<int>(most) - 1);
  return clean_name(quoted.substr(1, quoted.size() - 2), most).value_or("entrant");
}

void make_names_distinct(std::vector<Entrant>& entrants) {
  std::multiset<std::string> short_names;
  std::multiset<std::string> longer_names;
  for (const Entrant& entrant : entrants) {
    short_names.insert(entrant.name);
    longer_names.insert(entrant.longer_name);
  }
  std::set<std::string> taken;
  for (Entrant& entrant : entrants) {
    const bool longer_helps = longer_names.count(entrant.longer_name) < short_names.count(entrant.name);
    const std::string wanted = longer_helps ? entrant.longer_name : entrant.name;
    entrant.name = fitted(wanted, max_player_name);
    for (int number = 2; !taken.insert(entrant.name).second; ++number) {
      const std::string suffix = fmt::format(" ({})", number);
      entrant.name = fitted(wanted, max_player_name - suffix.size()) + suffix;
    }
  }
}

}  // namespace

std::vector<Entrant> list_entrants(const Options& options) {
  std::vector<Entrant> entrants;
  for (const std::string& typed : options.entrants) {
    const Spec spec = split_spec(typed);
    if (spec.kind == "folder") {
      std::ranges::move(submissions_for(spec, options.out), std::back_inserter(entrants));
    } else {
      entrants.push_back(entrant_for(spec));
    }
  }
  if (entrants.size() < 2 || entrants.size() > max_tournament_entrants) {
    throw UsageError(fmt::format("a match needs 2 to {} entrants, and this one has {}",
                                 max_tournament_entrants, entrants.size()));
  }
  make_names_distinct(entrants);
  return entrants;
}

}  // namespace inarow::match
