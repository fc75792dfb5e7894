// Builds damaged indexes again from their tables, which loses nothing.
#pragma once

#include <functional>

#include "server/store/sqlite/connection.hpp"

namespace inarow::sqlite {

class IndexRepair {
 public:
  // As `Connection::write`, but if `work` meets corruption it is tried again on new indexes. A failure
  // changes nothing.
  void write(Connection& connection, const std::function<void()>& work);

  // For when a read has met corruption. It logs its failure, and throws nothing.
  void repair_after_read(Connection& connection);

 private:
  // Each stops a long search from being repeated for damage that is in no index.
  bool failed_for_write_ = false;
  bool failed_for_read_ = false;
  // A read that began before a repair may report damage that is already gone.
  bool has_just_repaired_ = false;
};

}  // namespace inarow::sqlite
