#include "bots/match/results/match_folder.hpp"

#include <fmt/core.h>

#include <ctime>
#include <stdexcept>

#include "bots/match/files.hpp"

namespace inarow::match {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_saved_bytes = std::size_t{16} << 20;
constexpr int owner_only = 0600;  // it holds tokens

}  // namespace

MatchFolder::MatchFolder(fs::path path, const std::vector<Term>& terms) : path_(std::move(path)) {
  std::error_code error;
  fs::create_directories(path_, error);
  if (error)
    throw std::runtime_error(fmt::format("cannot make the folder {}: {}", path_.string(), error.message()));
  if (!fs::exists(saved_file())) check_unused();
  try {
    lock_.emplace(path_ / "match.lock");
  } catch (const std::runtime_error& refusal) {
    const bool is_held = std::string_view(refusal.what()).starts_with("is in use");
    throw std::runtime_error(
        fmt::format("{} {}", path_.string(), is_held ? "is in use by another match" : refusal.what()));
  }
  if (fs::exists(saved_file())) {
    load(terms);
  } else {
    saved_.terms = terms;
    begin_again();
  }
  fs::create_directory(output());
}

void MatchFolder::save() const { replace_file(saved_file(), encode_saved(saved_), owner_only); }

void MatchFolder::begin_again() {
  saved_ = {.terms = saved_.terms, .began_at = std::time(nullptr)};
  save();
}

void MatchFolder::check_unused() const {
  for (const fs::path& file : {database(), games(), standings_csv(), standings_json(), output()}) {
    if (!fs::exists(file)) continue;
    throw std::runtime_error(
        fmt::format("{} is in the way, and belongs to no match. Give another --out", file.string()));
  }
}

void MatchFolder::load(const std::vector<Term>& terms) {
  auto saved = decode_saved(read_file(saved_file(), most_saved_bytes));
  if (!saved) {
    throw std::runtime_error(fmt::format("{} is damaged, or was not written by a match. Give another --out",
                                         saved_file().string()));
  }
  if (const auto difference = difference_between(saved->terms, terms)) {
    throw std::runtime_error(fmt::format(
        "{} holds another match: {}. Nothing was changed. Repeat that match's command, or give another --out",
        path_.string(), *difference));
  }
  if (!saved->tournament.empty() && !fs::exists(database())) {
    throw std::runtime_error(
        fmt::format("{} is missing, so this match cannot go on. Give another --out", database().string()));
  }
  saved_ = *std::move(saved);
}

}  // namespace inarow::match
