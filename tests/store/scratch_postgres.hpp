// A database of one test's own on the throwaway PostgreSQL, with its superuser's connection.
#pragma once

#include "server/store/postgres/connection.hpp"

namespace inarow::testing {

// Polls, and throws if it takes far too long.
void wait_until(const std::function<bool()>& is_true);

class ScratchPostgres {
 public:
  // `options` are those of CREATE DATABASE.
  explicit ScratchPostgres(const std::string& options = "");
  ~ScratchPostgres();

  [[nodiscard]] const std::string& name() const { return name_; }
  // `parameters` override what the URL says, as "user=ada&password=secret".
  [[nodiscard]] std::string url(const std::string& parameters = "") const;

  postgres::Connection& connection() { return connection_; }
  void run_script(const std::string& sql);
  // `sql` must be a literal.
  std::int64_t integer(const char* sql);
  // Returns once they have all gone.
  void end_connections_of_nodes();

 private:
  std::string name_;
  postgres::Connection connection_;
};

}  // namespace inarow::testing
