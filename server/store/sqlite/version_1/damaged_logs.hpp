// Keeps the bytes of a finished game or tournament that cannot be read, so that the upgrade loses nothing.
#pragma once

#include <spdlog/spdlog.h>

#include <map>

#include "server/store/sqlite/connection.hpp"

namespace inarow::sqlite::version_1 {

inline void keep_damaged(Connection& to, const char* kind, std::int64_t number,
                         const std::map<std::int64_t, std::string>& parts) {
  spdlog::warn("{} number {} was already damaged. Its bytes are kept in the table damaged_version_1_logs",
               kind, number);
  for (const auto& [part, bytes] : parts) {
    to.run("INSERT INTO damaged_version_1_logs (kind, number, part, bytes) VALUES (?, ?, ?, ?)", kind, number,
           part, Blob{bytes});
  }
}

}  // namespace inarow::sqlite::version_1
