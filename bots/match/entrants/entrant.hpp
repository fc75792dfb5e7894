// One entrant: its name, and the program that plays for it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace inarow::match {

struct Entrant {
  enum class Kind : std::uint8_t {
    level,
    engine,
    command,  // a WebSocket bot's
    file,     // a script or an executable, which is a whole bot or a strategy
    missing,  // a submission with nothing to run
  };

  std::string name;
  std::string longer_name;  // for when another entrant has the same name
  Kind kind = Kind::level;
  std::string program;  // the level, the command, the file's absolute path, or why it is missing
  // For a submission: the folder whose files it may need. It is run elsewhere, so that this stays as it is.
  std::filesystem::path folder;
};

}  // namespace inarow::match
