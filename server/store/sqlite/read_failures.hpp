// Counts SQLite's corrupt pages as damage, and remembers them so that an index can be repaired.
#pragma once

#include <atomic>

#include "server/store/tables/read_failures.hpp"

namespace inarow::sqlite {

// Whether SQLite found a page that cannot be what it wrote.
bool is_corruption(const std::exception& error);
// That, or stored::Damaged. Reading again will not help.
bool is_damage(const std::exception& error);

class ReadFailures final : public tables::ReadFailures {
 public:
  // Remembers the error if it is corruption, until `take_corruption` is asked.
  void note(const std::exception& error) override;
  bool take_corruption() { return met_corruption_.exchange(false); }

 private:
  [[nodiscard]] bool is_lasting(const std::exception& error) const override { return is_damage(error); }

  std::atomic<bool> met_corruption_ = false;
};

}  // namespace inarow::sqlite
