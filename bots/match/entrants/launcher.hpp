// Says what to run for each kind of entrant, and in which folder.
#pragma once

#include <span>

#include "bots/gomocup/command_line.hpp"
#include "bots/match/entrants/entrant.hpp"
#include "bots/match/entrants/submissions.hpp"
#include "bots/match/options.hpp"

namespace inarow::match {

class Launcher {
 public:
  // It makes its files in `scratch`. Throws std::runtime_error if an interpreter that the entrants need
  // cannot run any bot, which is none of their faults.
  Launcher(const Options& options, std::span<const Entrant> entrants, std::filesystem::path scratch);

  // Without the flags that say where to play.
  [[nodiscard]] const bots::CommandLine& command_of(std::size_t entrant) const {
    return commands_.at(entrant);
  }

 private:
  bots::CommandLine prepare(const Entrant& entrant, const std::filesystem::path& own_folder);
  [[nodiscard]] bots::CommandLine built_in(const Entrant& entrant,
                                           const std::filesystem::path& own_folder) const;
  bots::CommandLine from_file(const Entrant& entrant, const std::filesystem::path& own_folder);
  void link_neighbours(const Entrant& entrant, const std::filesystem::path& folder) const;
  std::vector<std::string> interpreter_for(Language language, const std::filesystem::path& folder);

  const Options& options_;
  std::span<const Entrant> entrants_;
  std::filesystem::path scratch_;
  std::vector<Language> working_;  // the interpreters that have been tried
  std::vector<bots::CommandLine> commands_;
};

}  // namespace inarow::match
