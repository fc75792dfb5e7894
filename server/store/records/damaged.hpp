// The error for stored data that cannot be what was written.
#pragma once

#include <stdexcept>

namespace inarow::stored {

// Unlike a full disk or a lock, it does not pass, so the read is not worth trying again.
class Damaged : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace inarow::stored
