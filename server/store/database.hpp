// One SQLite connection with its prepared statements.
#pragma once

#include <SQLiteCpp/SQLiteCpp.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace inarow {

struct Blob {
  std::string_view bytes;
};

// A statement being run. It is reset on destruction, since one left open would make the WAL grow.
class Rows {
 public:
  explicit Rows(SQLite::Statement& statement) : statement_(statement) {}
  ~Rows() { statement_.tryReset(); }
  Rows(const Rows&) = delete;
  Rows& operator=(const Rows&) = delete;

  template <class... Value>
  explicit Rows(SQLite::Statement& statement, const Value&... values) : Rows(statement) {
    int index = 0;
    (bind(++index, values), ...);
  }

  bool next() { return statement_.executeStep(); }

  std::int64_t integer(int column) { return statement_.getColumn(column).getInt64(); }
  double real(int column) { return statement_.getColumn(column).getDouble(); }
  std::optional<std::int64_t> integer_or_null(int column) {
    return statement_.isColumnNull(column) ? std::nullopt : std::optional(integer(column));
  }
  template <class Number>
  Number number(int column) {
    return Number{integer(column)};
  }
  template <class Number>
  std::optional<Number> number_or_null(int column) {
    return statement_.isColumnNull(column) ? std::nullopt : std::optional(number<Number>(column));
  }
  // Valid until `next`.
  std::string_view bytes(int column);

 private:
  template <class Value>
  void bind(int index, const Value& value) {
    if constexpr (std::is_same_v<Value, Blob>) {
      statement_.bind(index, value.bytes.data(), static_cast<int>(value.bytes.size()));
    } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      statement_.bind(index, static_cast<std::int64_t>(value));
    } else {
      statement_.bind(index, value);
    }
  }

  template <class Value>
  void bind(int index, const std::optional<Value>& value) {
    if (value) {
      bind(index, *value);
    } else {
      statement_.bind(index);
    }
  }

  SQLite::Statement& statement_;
};

// For one thread at a time. Failures throw SQLite::Exception.
class Database {
 public:
  // `flags` are SQLite's open flags.
  Database(const std::string& path, int flags);

  // `sql` must be a literal: its address finds the prepared statement.
  template <class... Value>
  Rows query(const char* sql, const Value&... values) {
    return Rows(prepared(sql), values...);
  }

  template <class... Value>
  void run(const char* sql, const Value&... values) {
    query(sql, values...).next();
  }

  template <class... Value>
  std::optional<std::int64_t> integer(const char* sql, const Value&... values) {
    Rows rows = query(sql, values...);
    return rows.next() ? rows.integer_or_null(0) : std::nullopt;
  }

  void run_script(const std::string& sql) { connection_.exec(sql); }

  // All of `work` or none of it.
  void write(const std::function<void()>& work) { transact("BEGIN IMMEDIATE", work); }
  // `work` sees one snapshot.
  void read(const std::function<void()>& work) { transact("BEGIN", work); }

  SQLite::Database& connection() { return connection_; }

 private:
  SQLite::Statement& prepared(const char* sql);
  void transact(const char* begin, const std::function<void()>& work);

  SQLite::Database connection_;
  std::unordered_map<const char*, SQLite::Statement> statements_;
};

}  // namespace inarow
