// Tells a mistyped PostgreSQL URL from a file's name, which messages would quote, password and all.
#pragma once

#include <CLI/CLI.hpp>
#include <string>

#include "server/store/postgres/open.hpp"

namespace inarow::cli {

inline void check_database_name(const std::string& name, const std::string& flag) {
  const auto holds = [&](const char* part) { return name.find(part) != std::string::npos; };
  const bool is_no_file = holds("://") || holds("password=") || (name.starts_with("postgres") && holds(":"));
  if (is_no_file && !postgres::is_url(name)) {
    throw CLI::ValidationError(flag + " must be a file, or a URL that begins with postgres://");
  }
}

}  // namespace inarow::cli
