// A PostgreSQL URL that has been checked, and whose password no message can quote.
#pragma once

#include <string>

namespace inarow::postgres {

class Url {
 public:
  // Throws std::runtime_error with one line for the user.
  explicit Url(std::string text);

  // Only for libpq.
  [[nodiscard]] const std::string& with_password() const { return text_; }
  // The user, the hosts and the database, as far as the URL names them.
  [[nodiscard]] const std::string& description() const { return description_; }

 private:
  std::string text_;
  std::string description_;
};

}  // namespace inarow::postgres
