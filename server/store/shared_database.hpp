// A database that several nodes open at once. All of them query it, and the leader alone writes.
#pragma once

#include <memory>
#include <string>

#include "server/play/ports/lease.hpp"
#include "server/store/database.hpp"

namespace inarow {

// The queries, the lease and each `Database` have connections of their own, so each may have its own thread.
// Every one of them connects again by itself after a failure.
class SharedDatabase {
 public:
  virtual ~SharedDatabase() = default;

  // Where it is, for the log, with no password.
  [[nodiscard]] virtual std::string description() const = 0;
  // Letters and digits that are the same for all its nodes, and for no other database's.
  [[nodiscard]] virtual std::string cluster_name() const = 0;

  virtual Queries& queries() = 0;
  virtual Lease& lease() = 0;

  // For an epoch that `Lease::take` gave this node. It does not block. Once the epoch is over, whatever would
  // change the database throws `Deposed` and changes nothing.
  virtual std::unique_ptr<Database> open_to_lead(Epoch epoch) = 0;
};

}  // namespace inarow
