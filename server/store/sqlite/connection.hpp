// One SQLite connection with its prepared statements.
#pragma once

#include <SQLiteCpp/SQLiteCpp.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace inarow::sqlite {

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

  // `Value` is an integer, or the number of a game, player or tournament.
  template <class Value = std::int64_t>
  Value integer(int column) {
    return static_cast<Value>(statement_.getColumn(column).getInt64());
  }
  template <class Value = std::int64_t>
  std::optional<Value> integer_or_null(int column) {
    const SQLite::Column value = statement_.getColumn(column);
    return value.isNull() ? std::nullopt : std::optional(static_cast<Value>(value.getInt64()));
  }
  double real(int column) { return statement_.getColumn(column).getDouble(); }
  // These two are valid until `next`.
  std::string_view bytes(int column);
  std::optional<Blob> blob_or_null(int column) {
    return statement_.isColumnNull(column) ? std::nullopt : std::optional(Blob{bytes(column)});
  }

 private:
  template <class Value>
  void bind(int index, const Value& value) {
    if constexpr (std::is_same_v<Value, Blob>) {
      statement_.bind(index, value.bytes.data(), static_cast<int>(value.bytes.size()));
    } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      static_assert(!std::is_enum_v<Value> || sizeof(Value) == sizeof(std::int64_t),
                    "an enum other than a number is stored by its code");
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
class Connection {
 public:
  // `flags` are SQLite's open flags.
  Connection(const std::string& path, int flags);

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

  void run_script(const std::string& sql) { handle_.exec(sql); }

  // All of `work` or none of it.
  void write(const std::function<void()>& work) { transact("BEGIN IMMEDIATE", work, "COMMIT"); }
  // `work` sees one snapshot. It may go on after meeting corruption, which would fail a COMMIT.
  void read(const std::function<void()>& work) { transact("BEGIN", work, "ROLLBACK"); }

  // Whether closing folds the WAL into the file, as it does unless told otherwise.
  void set_checkpoint_on_close(bool on);

  SQLite::Database& handle() { return handle_; }

 private:
  SQLite::Statement& prepared(const char* sql);
  void transact(const char* begin, const std::function<void()>& work, const char* end);

  SQLite::Database handle_;
  std::unordered_map<const char*, SQLite::Statement> statements_;
};

}  // namespace inarow::sqlite
