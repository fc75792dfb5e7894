// Writes a request from its field list.
#include <stdexcept>

#include "protocol/json/write_fields.hpp"
#include "protocol/request.hpp"
#include "protocol/time_fields.hpp"

namespace inarow {
namespace {

// Calls `use` with the struct that the request holds, however deep.
template <class Body, class Use>
void visit_body(const Body& body, Use use) {
  if constexpr (std::same_as<Body, Refusal>) {
    throw std::logic_error("a refusal is not a request");
  } else if constexpr (requires { body.valueless_by_exception(); }) {
    std::visit([&](const auto& inner) { visit_body(inner, use); }, body);
  } else {
    use(body);
  }
}

std::string_view type_in(const request::OnTournament& body) { return body.type(); }

template <class Body>
std::string_view type_in(const Body& /*body*/) {
  return Body::type;
}

}  // namespace

std::string encode_request(const Request& request) {
  std::string text;
  JsonWriter json(text);
  json.object([&] {
    visit_body(request.body, [&](const auto& body) { write_fields(json, body); });
    json.field_if_set("game", request.game);
    json.field_if_set("tournament", request.tournament);
  });
  return text;
}

std::string_view type_of(const Request& request) {
  std::string_view type;
  visit_body(request.body, [&](const auto& body) { type = type_in(body); });
  return type;
}

}  // namespace inarow
