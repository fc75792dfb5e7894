// The folder of --out, held against other matches.
#pragma once

#include <filesystem>
#include <optional>

#include "bots/match/results/saved_match.hpp"
#include "server/store/sqlite/file_lock.hpp"

namespace inarow::match {

class MatchFolder {
 public:
  // Makes it if need be. Throws std::runtime_error, having changed nothing, if it holds a match on other
  // terms or files that a match would overwrite.
  MatchFolder(std::filesystem::path path, const std::vector<Term>& terms);

  // Call `save` after a change.
  SavedMatch& saved() { return saved_; }
  void save() const;

  // Forgets the match, but for its terms.
  void begin_again();

  [[nodiscard]] std::filesystem::path database() const { return path_ / "match.db"; }
  [[nodiscard]] std::filesystem::path games() const { return path_ / "games.ndjson"; }
  [[nodiscard]] std::filesystem::path standings_csv() const { return path_ / "standings.csv"; }
  [[nodiscard]] std::filesystem::path standings_json() const { return path_ / "standings.json"; }
  [[nodiscard]] std::filesystem::path output() const { return path_ / "output"; }

 private:
  [[nodiscard]] std::filesystem::path saved_file() const { return path_ / "match.json"; }
  void check_unused() const;
  void load(const std::vector<Term>& terms);

  std::filesystem::path path_;
  std::optional<sqlite::FileLock> lock_;
  SavedMatch saved_;
};

}  // namespace inarow::match
