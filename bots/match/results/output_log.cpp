#include "bots/match/results/output_log.hpp"

#include <fmt/core.h>

#include <string>

namespace inarow::match {
namespace {

// Different for each entrant, and never a path, a hidden file or a flag.
std::string file_name_for(std::string_view entrant) {
  std::string name;
  for (const char letter : entrant) {
    const bool is_unsafe =
        letter == '/' || letter == '%' || (name.empty() && (letter == '.' || letter == '-'));
    name += is_unsafe ? fmt::format("%{:02X}", static_cast<int>(letter)) : std::string(1, letter);
  }
  return name + ".log";
}

}  // namespace

OutputLog::OutputLog(const std::filesystem::path& folder, std::string_view entrant) {
  if (folder.empty()) return;
  path_ = folder / file_name_for(entrant);
  file_.open(path_, std::ios::app);
  size_ = std::filesystem::file_size(path_);
}

void OutputLog::write(std::string_view output) {
  if (path_.empty() || output.empty()) return;
  if (size_ + output.size() > most_bytes) {
    file_.close();
    std::error_code ignored;  // the user may have deleted it
    std::filesystem::rename(path_, path_.string() + ".old", ignored);
    file_.open(path_);
    size_ = 0;
  }
  file_ << output << std::flush;
  size_ += output.size();
  at_line_start_ = output.ends_with('\n');
}

void OutputLog::note(std::string_view text) {
  write(fmt::format("{}[inarow match] {}\n", at_line_start_ ? "" : "\n", text));
}

}  // namespace inarow::match
