#include "protocol/json/json_value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

namespace inarow {
namespace {

using Kind = JsonValue::Kind;

constexpr std::size_t max_depth = 8;
constexpr std::size_t usual_members = 5;

// nlohmann's SAX interface; returning false stops the parse.
class TreeBuilder {
 public:
  explicit TreeBuilder(JsonValue& root) : root_(root) {}

  Refused refusal;

  bool null() { return add(Kind::null) != nullptr; }
  bool boolean(bool value) { return add(Kind::boolean, value ? 1 : 0) != nullptr; }
  bool number_integer(std::int64_t value) { return add(Kind::number, static_cast<double>(value)) != nullptr; }
  bool number_unsigned(std::uint64_t value) {
    return add(Kind::number, static_cast<double>(value)) != nullptr;
  }
  bool number_float(double value, const std::string& /*text*/) { return add(Kind::number, value) != nullptr; }
  static bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }

  bool string(const std::string& text) {
    JsonValue* value = add(Kind::string);
    if (value != nullptr) value->text = text;
    return value != nullptr;
  }

  bool key(const std::string& name) {
    open_[depth_ - 1]->items.emplace_back().key = name;
    return true;
  }

  bool start_object(std::size_t /*size*/) { return open(Kind::object); }
  bool start_array(std::size_t /*size*/) { return open(Kind::array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) {
    constexpr int number_overflow = 406;
    if (error.id == number_overflow && depth_ > 0) {
      refusal = {ErrorCode::bad_field, "A number is far too large. Send a whole number.",
                 root_.items.back().key};
      return false;
    }
    return refuse(fmt::format("That is not valid JSON, at byte {}. Send one JSON object.", position));
  }

 private:
  bool refuse(std::string message) {
    refusal = {ErrorCode::bad_json, std::move(message)};
    return false;
  }

  JsonValue* add(Kind kind, double number = 0) {
    JsonValue* value = &root_;
    if (depth_ > 0) {
      JsonValue& parent = *open_[depth_ - 1];
      value = parent.kind == Kind::object ? &parent.items.back() : &parent.items.emplace_back();
    } else if (kind != Kind::object) {
      refuse(R"(Send a JSON object, such as {"type":"ping"}.)");
      return nullptr;
    }
    value->kind = kind;
    value->number = number;
    return value;
  }

  bool open(Kind kind) {
    if (depth_ == max_depth) return refuse("Nest JSON no deeper than 8.");
    JsonValue* value = add(kind);
    open_[depth_++] = value;
    return value != nullptr;
  }

  bool close() {
    --depth_;
    return true;
  }

  JsonValue& root_;
  std::array<JsonValue*, max_depth> open_{};
  std::size_t depth_ = 0;
};

}  // namespace

std::optional<int> JsonValue::whole() const {
  constexpr double bound = 1e9;
  if (kind != Kind::number || number != std::trunc(number)) return std::nullopt;
  return static_cast<int>(std::clamp(number, -bound, bound));
}

Refused parse_json_object(std::string_view text, JsonValue& root) {
  // The parser would take a NUL for the end of the input.
  if (text.find('\0') != std::string_view::npos) {
    return Refusal{ErrorCode::bad_json, "The message holds a NUL byte. Send the JSON alone."};
  }
  root.items.reserve(usual_members);
  TreeBuilder builder(root);
  nlohmann::json::sax_parse(text.begin(), text.end(), &builder);
  return std::move(builder.refusal);
}

}  // namespace inarow
