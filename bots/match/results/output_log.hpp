// The file of what one entrant's program printed. When it is full it replaces the one before it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string_view>

namespace inarow::match {

class OutputLog {
 public:
  static constexpr std::uintmax_t most_bytes = std::uintmax_t{1} << 20;

  // With no folder, nothing is kept.
  OutputLog(const std::filesystem::path& folder, std::string_view entrant);

  void write(std::string_view output);

  // A line of the match's own.
  void note(std::string_view text);

 private:
  std::filesystem::path path_;
  std::ofstream file_;
  std::uintmax_t size_ = 0;
  bool at_line_start_ = true;
};

}  // namespace inarow::match
