// Tells damage from a failure that may pass, and reports both.
#pragma once

#include <functional>
#include <string_view>

#include "server/store/failure_log.hpp"

namespace inarow::tables {

// Any thread may use it.
class ReadFailures {
 public:
  virtual ~ReadFailures() = default;

  void report(std::string_view subject, const std::exception& error);

  // Returns false if `read` met damage, which is reported. Any other failure is thrown on.
  bool unless_damaged(std::string_view kind, std::int64_t number, const std::function<void()>& read);

  // Is told of each error that is reported.
  virtual void note(const std::exception& /*error*/) {}

 protected:
  [[nodiscard]] virtual bool is_lasting(const std::exception& error) const;

 private:
  FailureLog log_;
};

}  // namespace inarow::tables
