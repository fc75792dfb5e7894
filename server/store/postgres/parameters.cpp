#include "server/store/postgres/parameters.hpp"

#include <fmt/format.h>

namespace inarow::postgres {
namespace {

void append_hex(std::string& text, char byte) {
  constexpr std::string_view digits = "0123456789abcdef";
  text += digits[static_cast<unsigned char>(byte) >> 4];
  text += digits[static_cast<unsigned char>(byte) & 15];
}

// Of the character that opens `text`. It is 0 for NUL, and for what is not UTF-8.
std::size_t character_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return lead == 0 ? 0 : 1;
  const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
  char32_t point = lead & (0x7FU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if ((byte & 0xC0) != 0x80) return 0;
    point = point << 6 | (byte & 0x3F);
  }
  const bool is_overlong = (length == 3 && point < 0x800) || (length == 4 && point < 0x10000);
  const bool is_surrogate = point >= 0xD800 && point <= 0xDFFF;
  return is_overlong || is_surrogate || point > 0x10FFFF ? 0 : length;
}

}  // namespace

void JsonRows::begin_row() { json_ += empty() ? "[{" : "},{"; }

void JsonRows::begin_field(std::string_view name) {
  json_ += json_.back() == '{' ? "\"" : ",\"";
  json_ += name;
  json_ += "\":";
}

JsonRows& JsonRows::set_integer(std::string_view name, std::int64_t value) {
  begin_field(name);
  const fmt::format_int digits(value);
  json_.append(digits.data(), digits.size());
  return *this;
}

// The shortest digits that read back exactly. In quotes, since a JSON number cannot be infinite.
JsonRows& JsonRows::set(std::string_view name, double value) {
  begin_field(name);
  json_ += fmt::format("\"{}\"", value);
  return *this;
}

JsonRows& JsonRows::set(std::string_view name, Bytes value) {
  begin_field(name);
  json_ += R"("\\x)";
  for (const char byte : value.bytes) append_hex(json_, byte);
  json_ += '"';
  return *this;
}

JsonRows& JsonRows::set(std::string_view name, std::string_view text) {
  begin_field(name);
  json_ += '"';
  while (!text.empty()) {
    const std::size_t length = character_length(text);
    const char first = text.front();
    if (length == 0) {
      json_ += "\\ufffd";
    } else if (first == '"' || first == '\\' || static_cast<unsigned char>(first) < ' ') {
      json_ += "\\u00";
      append_hex(json_, first);
    } else {
      json_ += text.substr(0, length);
    }
    text.remove_prefix(length == 0 ? 1 : length);
  }
  json_ += '"';
  return *this;
}

}  // namespace inarow::postgres
