// The file in which a bot keeps its token, and so stays the same player from run to run.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace inarow::bots {

// A file in the current folder that differs for each server and name.
std::filesystem::path usual_token_file(std::string_view url, std::string_view name);

// Empty if there is no such file yet. Throws if the file holds something other than a token.
std::string load_token(const std::filesystem::path& file);

// Readable by the owner alone. An earlier token may be good on another server, so it stays as FILE.old.
void save_token(const std::filesystem::path& file, std::string_view token);

}  // namespace inarow::bots
