#include "bots/gomocup/command_line.hpp"

#include <wordexp.h>

#include <algorithm>

namespace inarow::bots {
namespace {

namespace fs = std::filesystem;

bool is_file(const std::string& word) {
  std::error_code ignored;
  return fs::is_regular_file(word, ignored);
}

// None if the command needs a shell.
std::vector<std::string> words_of(const std::string& command) {
  if (is_file(command)) return {command};
  wordexp_t expansion{};
  if (wordexp(command.c_str(), &expansion, WRDE_NOCMD) != 0) return {};
  std::vector<std::string> words(expansion.we_wordv, expansion.we_wordv + expansion.we_wordc);
  wordfree(&expansion);
  if (words.empty() || is_file(words.front())) return words;
  const bool for_the_shell = words.front() == "exec" || words.front().find('=') != std::string::npos;
  return for_the_shell ? std::vector<std::string>{} : words;
}

}  // namespace

CommandLine parse_command(const std::string& command) {
  std::vector<std::string> words = words_of(command);
  if (words.empty()) return {{"/bin/sh", "-c", command}, "."};
  // The files are named from here, and must still be found from the engine's folder.
  for (std::string& word : words) {
    if (is_file(word)) word = fs::absolute(word).string();
  }
  const bool launcher = !is_file(words.front()) || fs::path(words.front()).parent_path().filename() == "bin";
  auto engine = launcher ? std::find_if(words.begin() + 1, words.end(), is_file) : words.begin();
  if (engine == words.end()) engine = words.begin();
  fs::path folder = is_file(*engine) ? fs::path(*engine).parent_path() : ".";
  return {std::move(words), std::move(folder)};
}

}  // namespace inarow::bots
