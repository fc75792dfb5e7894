// The process between the match and an entrant's program. It adopts whatever the program leaves running, even
// in another session, and ends it all when the program ends, or the match does in any way.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace inarow::match {

inline constexpr const char* keeper_subcommand = "match-keeper";

// Prints its own process id on a line, and then all that the program prints. It stops the program on any
// input, or at the input's end. Last it removes `litter`, if that is given, and ends as the program did.
int keep(std::vector<std::string> command, const std::filesystem::path& litter);

}  // namespace inarow::match
