#include "protocol/admin.hpp"

#include "protocol/json/checked_fields.hpp"
#include "protocol/names.hpp"

namespace inarow::admin {
namespace {

// Room for any name, id or range.
constexpr std::size_t max_subject = 64;

std::optional<std::string> read_clean(CheckedFields& fields, std::string_view key,
                                      std::size_t max_code_points = max_subject) {
  fields.require(key);
  auto text = clean_name(fields.text(key).value_or(""), max_code_points);
  if (!text) fields.refuse(key, name_rule(max_code_points));
  return text;
}

}  // namespace

std::variant<Request, Refusal> decode(Act act, std::string_view body) {
  JsonValue root;
  if (Refused refusal = parse_json_object(body.empty() ? "{}" : body, root)) return std::move(*refusal);
  CheckedFields fields(root);
  Request request;
  if (act == Act::find) {
    request.text = read_clean(fields, "text");
  } else if (act == Act::end) {
    request.tournament = read_clean(fields, "tournament");
  } else if ((act == Act::ban || act == Act::unban) && root.member("addresses") != nullptr) {
    if (root.member("player") != nullptr) fields.refuse("addresses", "not go with `player`");
    request.addresses = read_clean(fields, "addresses");
  } else if (act != Act::bans) {
    request.player = read_clean(fields, "player");
    if (act == Act::rename) request.name = read_clean(fields, "name", max_player_name);
  }
  if (fields.refusal) return std::move(*fields.refusal);
  return request;
}

}  // namespace inarow::admin
