// Holds the field lists against asyncapi.json: names, types, words, and what is required or may be null.
#include <doctest/doctest.h>

#include <boost/mp11/algorithm.hpp>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "protocol/json/for_each_field.hpp"
#include "protocol/message_reader.hpp"
#include "protocol/request.hpp"
#include "protocol/time_fields.hpp"

namespace inarow {
namespace {

using Json = nlohmann::json;

// One line for each fact about a message, such as "state.clock: may be null".
using Facts = std::set<std::string>;

const Json& asyncapi() {
  static const Json document = Json::parse(std::ifstream("protocol/asyncapi.json"));
  return document;
}

const Json& resolved(const Json& node) {
  if (!node.contains("$ref")) return node;
  return resolved(asyncapi().at(Json::json_pointer(node.at("$ref").get<std::string>().substr(1))));
}

void add_type(const std::string& type, const std::string& path, Facts& facts) {
  if (type == "null") {
    facts.insert(path + ": may be null");
  } else {
    facts.insert(path + ": " + (type == "integer" ? "number" : type));
  }
}

// Of a choice between shapes, no one field is required.
void add_schema(const Json& node, const std::string& path, Facts& facts, bool only_shape = true) {
  const Json& schema = resolved(node);
  const Json choices = schema.value("oneOf", Json::array());
  for (const Json& choice : choices) add_schema(choice, path, facts, choices.size() <= 2);
  // A JSON string iterates as itself, so this takes one type or a list of them.
  for (const Json& type : schema.value("type", Json::array())) add_type(type, path, facts);
  for (const Json& word : schema.value("enum", Json::array())) {
    facts.insert(path + ": may be " + (word.is_null() ? "null" : word.get<std::string>()));
  }
  if (schema.contains("const")) add_type(schema.at("const").type_name(), path, facts);
  if (schema.contains("items")) add_schema(schema.at("items"), path + "[]", facts);
  const Json properties = schema.value("properties", Json::object());
  for (const auto& [key, property] : properties.items()) add_schema(property, path + "." + key, facts);
  for (const Json& key : schema.value("required", Json::array())) {
    if (only_shape) facts.insert(path + "." + key.get<std::string>() + ": required");
  }
}

Facts documented(const char* operation) {
  Facts facts;
  for (const Json& message : asyncapi().at("operations").at(operation).at("messages")) {
    const Json& payload = resolved(resolved(message).at("payload"));
    add_schema(payload, payload.at("properties").at("type").at("const"), facts);
  }
  return facts;
}

// Gathers the same facts from field lists.
struct Listed {
  bool requests = false;
  Facts facts;

  template <class Value>
  void add_value(const std::string& path) {
    if constexpr (std::is_enum_v<Value>) {
      for (const std::string_view word : words_of(Value{}))
        facts.insert(path + ": may be " + std::string(word));
    } else if constexpr (std::is_arithmetic_v<Value>) {
      add_type(std::same_as<Value, bool> ? "boolean" : "number", path, facts);
    } else if constexpr (std::convertible_to<Value, std::string_view> || requires(Value id) { id.secret; }) {
      add_type("string", path, facts);
    } else if constexpr (std::same_as<Value, TimeControl>) {
      add_value<TimeFields>(path);
    } else if constexpr (std::same_as<Value, Cell>) {
      add_value<std::vector<int>>(path);
    } else if constexpr (requires { typename Value::value_type; }) {
      add_type("array", path, facts);
      add_value<typename Value::value_type>(path + "[]");
    } else {
      add_type("object", path, facts);
      add_fields<Value>(path, !requests, false);
    }
  }

  template <class Struct>
  void add_fields(const std::string& path, bool present, bool nulled) {
    for_each_field<Struct>([&]<class Entry>(Entry /*field*/) {
      using form::Kind;
      using Content = typename Entry::Content;
      const bool nullable = nulled || (is_optional<typename Entry::Type> && Entry::is(Kind::nullable));
      const bool may_be_left_out =
          (is_optional<typename Entry::Type> && !nullable) || Entry::is(Kind::omitted_if_empty);
      const bool required =
          (present && !may_be_left_out) || Entry::is(Kind::required) || Entry::key == "type";
      if constexpr (Entry::is(Kind::flat)) {
        add_fields<Content>(path, required, nullable);
      } else {
        const std::string field = path + "." + std::string(Entry::key);
        if (required) facts.insert(field + ": required");
        if (nullable) add_type("null", field, facts);
        if constexpr (Entry::is(Kind::word_if_unset)) {
          facts.insert(field + ": may be " + std::string(Entry::word_of(Kind::word_if_unset)));
        }
        add_value<Content>(field);
        if constexpr (Entry::is(Kind::only)) {
          for (const std::string_view key : keys_of<Content>()) {
            if (!Entry::shows(key)) forget(field + "." + std::string(key) + ":");
          }
        }
      }
    });
  }

  void add_required_id(const std::string& field) { facts.insert({field + ": string", field + ": required"}); }

  void forget(const std::string& prefix) {
    std::erase_if(facts, [&](const std::string& fact) { return fact.starts_with(prefix); });
  }
};

void check_agreement(const Facts& listed, const Facts& described) {
  for (const std::string& fact : listed)
    CHECK_MESSAGE(described.contains(fact), "not in asyncapi.json: ", fact);
  for (const std::string& fact : described) CHECK_MESSAGE(listed.contains(fact), "in no field list: ", fact);
}

TEST_CASE("the server's messages are as asyncapi.json describes them") {
  Listed listed;
  boost::mp11::mp_for_each<message::All>([&]<class Message>(const Message& /*message*/) {
    listed.add_value<Message>(std::string(Message::type));
  });
  // One struct serves for a player with presence, which is then always given, and for one without.
  for (const std::string player :
       {"welcome.player.", "renamed.player.", "player_renamed.player.", "welcome.rematch_offers[].by.",
        "welcome.rematch_offers[].to.", "lobby.seeks[].player.", "challenged.player.", "state.invited.",
        "offered.player."}) {
    for (const char* key : {"online:", "level:", "grace_ms:"}) listed.forget(player + key);
  }
  for (const std::string seat : {"state.players.x.", "state.players.o.", "tournament.standings[].player."}) {
    listed.facts.insert(seat + "online: required");
  }
  // It is sent only in timed games.
  listed.forget("clock.clock: may be null");
  check_agreement(listed.facts, documented("tell"));
}

TEST_CASE("the requests are as asyncapi.json describes them") {
  Listed listed{.requests = true};
  boost::mp11::mp_for_each<decltype(Request::body)>([&]<class Body>(const Body& /*body*/) {
    if constexpr (requires { std::string(Body::type); }) listed.add_value<Body>(std::string(Body::type));
  });
  boost::mp11::mp_for_each<request::OnGame>([&]<class Body>(const Body& /*body*/) {
    listed.add_value<Body>(std::string(Body::type));
    listed.add_required_id(std::string(Body::type) + ".game");
  });
  // That is made with `create`.
  listed.forget("offer.what: may be challenge");
  // Without a game, it is a `CancelSeek`.
  listed.forget("cancel.game: required");
  for (const std::string_view word : words_of(request::OnTournament::Action{})) {
    const std::string type(word);
    listed.add_value<request::OnTournament>(type);
    listed.add_required_id(type + ".tournament");
    if (type != "tournament_remove" && type != "tournament_rename") listed.forget(type + ".player:");
    if (type != "tournament_new_code" && type != "tournament_rename") listed.forget(type + ".name:");
    if (type != "tournament_enter") listed.forget(type + ".code:");
  }
  for (const char* field :
       {"tournament_remove.player", "tournament_rename.player", "tournament_rename.name"}) {
    listed.add_required_id(field);
  }
  check_agreement(listed.facts, documented("request"));
}

}  // namespace
}  // namespace inarow
