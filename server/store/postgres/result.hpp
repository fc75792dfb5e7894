// The rows that a statement gave, in PostgreSQL's binary form.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct pg_result;

namespace inarow::postgres {

// Valid for as long as its `Table`.
class Row {
 public:
  enum class Type : std::uint8_t { null, integer, real, text, bytes };

  Row(const pg_result* result, int index) : result_(result), index_(index) {}

  [[nodiscard]] Type type(int column) const;
  [[nodiscard]] bool is_null(int column) const;

  // `Value` is an integer, a bool, or the number of a game, player or tournament.
  template <class Value = std::int64_t>
  [[nodiscard]] Value integer(int column) const {
    return static_cast<Value>(signed_bits(column));
  }
  template <class Value = std::int64_t>
  [[nodiscard]] std::optional<Value> integer_or_null(int column) const {
    return is_null(column) ? std::nullopt : std::optional(integer<Value>(column));
  }
  [[nodiscard]] double real(int column) const;
  // Of text or bytea.
  [[nodiscard]] std::string_view bytes(int column) const;
  [[nodiscard]] std::string string(int column) const { return std::string(bytes(column)); }

 private:
  [[nodiscard]] std::int64_t signed_bits(int column) const;

  const pg_result* result_;
  int index_;
};

// What libpq calls a result.
class Table {
 public:
  struct Iterator {
    const pg_result* result;
    int index;

    Row operator*() const { return {result, index}; }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };

  // Takes it over.
  explicit Table(pg_result* result = nullptr);

  [[nodiscard]] const pg_result* handle() const { return result_.get(); }
  [[nodiscard]] int size() const;
  [[nodiscard]] Iterator begin() const { return {handle(), 0}; }
  [[nodiscard]] Iterator end() const { return {handle(), size()}; }
  // Throws stored::Damaged if there is none.
  [[nodiscard]] Row first() const;

 private:
  std::unique_ptr<pg_result, void (*)(pg_result*)> result_;
};

}  // namespace inarow::postgres
