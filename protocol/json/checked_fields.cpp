#include "protocol/json/checked_fields.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace inarow {
namespace {

constexpr std::string_view be_left_out = "be left out: the fields here are ";

}  // namespace

std::string message_for_others(const Refusal& refusal) {
  const std::size_t advice = refusal.message.rfind(be_left_out);
  if (advice == std::string::npos) return refusal.message;
  return "An unknown field must " + refusal.message.substr(advice);
}

void CheckedFields::refuse(std::string_view name, std::string_view must) {
  if (!refusal) refusal = {ErrorCode::bad_field, fmt::format("`{}` must {}.", name, must), std::string(name)};
}

void CheckedFields::require(std::string_view name) {
  if (object_.member(name) == nullptr) refuse(name, "be given");
}

void CheckedFields::allow_only(std::span<const std::string_view> names) {
  for (const JsonValue& item : object_.items) {
    if (std::ranges::find(names, item.key) != names.end()) continue;
    refuse(item.key, fmt::format("{}{}", be_left_out, fmt::join(names, ", ")));
    return;
  }
}

const JsonValue* CheckedFields::of_kind(std::string_view name, JsonValue::Kind kind, std::string_view must) {
  const JsonValue* value = object_.member(name);
  if (value == nullptr || value->kind == kind) return value;
  refuse(name, must);
  return nullptr;
}

std::optional<std::string> CheckedFields::text(std::string_view name) {
  const JsonValue* value = of_kind(name, JsonValue::Kind::string, "be a string");
  return value != nullptr ? std::optional(value->text) : std::nullopt;
}

std::optional<bool> CheckedFields::flag(std::string_view name) {
  const JsonValue* value = of_kind(name, JsonValue::Kind::boolean, "be true or false");
  return value != nullptr ? std::optional(value->number != 0) : std::nullopt;
}

std::optional<int> CheckedFields::whole(std::string_view name) {
  const JsonValue* value = object_.member(name);
  if (value == nullptr) return std::nullopt;
  const auto number = value->whole();
  if (!number) refuse(name, "be a whole number");
  return number;
}

std::optional<int> CheckedFields::whole(std::string_view name, int min, int max) {
  const JsonValue* value = object_.member(name);
  if (value == nullptr) return std::nullopt;
  const auto number = value->whole();
  if (number && *number >= min && *number <= max) return number;
  refuse(name, fmt::format("be a whole number from {} to {}", min, max));
  return std::nullopt;
}

std::optional<std::size_t> CheckedFields::choice(std::string_view name,
                                                 std::span<const std::string_view> choices) {
  const JsonValue* value = object_.member(name);
  if (value == nullptr) return std::nullopt;
  const auto found = std::ranges::find(choices, value->text);
  if (found != choices.end()) return found - choices.begin();
  refuse(name, fmt::format(R"(be "{}")", fmt::join(choices, R"(" or ")")));
  return std::nullopt;
}

}  // namespace inarow
