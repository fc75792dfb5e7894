// Works out what to run for `--engine COMMAND`, and in which folder.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace inarow::bots {

struct CommandLine {
  std::vector<std::string> words;
  std::filesystem::path folder;
};

// Engines look for their data in the folder they run in, so it is the program's, or for `wine x/engine.exe`
// and the like, that of the first file named. A command with shell syntax goes to the shell, in this folder.
CommandLine parse_command(const std::string& command);

}  // namespace inarow::bots
