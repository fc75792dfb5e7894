// Logs how far one stage of the upgrade has come.
#pragma once

#include <spdlog/spdlog.h>

#include <string_view>

namespace inarow::sqlite::version_1 {

class Progress {
 public:
  Progress(std::string_view stage, std::int64_t total) : stage_(stage), total_(total) {}

  // Logs each tenth of the total, but no more often than every thousand steps.
  void advance(std::int64_t steps = 1) {
    constexpr std::int64_t fewest_steps_a_line = 1000;
    done_ += steps;
    if (done_ - logged_ < std::max(total_ / 10, fewest_steps_a_line)) return;
    logged_ = done_;
    spdlog::info("upgrading: {}, {}%", stage_, done_ >= total_ ? 100 : 100 * done_ / total_);
  }

 private:
  std::string_view stage_;
  std::int64_t total_;
  std::int64_t done_ = 0;
  std::int64_t logged_ = 0;
};

}  // namespace inarow::sqlite::version_1
