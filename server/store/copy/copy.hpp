// Moves all of a server's data from one kind of database to the other.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace inarow::copy {

// Is told of each table before its first row, after its last, and now and then in between.
using Progress = std::function<void(std::string_view table, std::int64_t rows_done, std::int64_t rows)>;

// Both leave the source as it was, and the destination whole or as it was. They refuse a destination that
// holds data, and a database that a server is using. They throw std::runtime_error with one line for the
// user, which never holds the password.
void to_postgres(const std::string& path, const std::string& url, const Progress& progress);
void to_sqlite(const std::string& url, const std::string& path, const Progress& progress);

}  // namespace inarow::copy
