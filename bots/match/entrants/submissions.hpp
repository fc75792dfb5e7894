// Finds the programs in a folder of submissions, and tells what kind each is.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "bots/match/entrants/entrant.hpp"

namespace inarow::match {

enum class Language : std::uint8_t { python, javascript };

std::optional<Language> language_of(const std::filesystem::path& file);

// Whether the script talks to the server itself, rather than only choosing moves.
bool is_whole_bot(const std::filesystem::path& script);

// In the order of their names, without what is hidden or what tools leave behind.
std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder);

struct Submissions {
  std::vector<Entrant> entrants;
  std::vector<std::string> passed_over;  // the names of the other files
};

// `out` is the match's own folder, which may be among them.
Submissions find_submissions(const std::filesystem::path& folder, const std::filesystem::path& out);

}  // namespace inarow::match
