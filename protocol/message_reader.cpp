#include "protocol/message_reader.hpp"

#include <fmt/core.h>

#include <boost/mp11/algorithm.hpp>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "protocol/given_rules.hpp"
#include "protocol/json/for_each_field.hpp"
#include "protocol/time_fields.hpp"

namespace inarow::message {
namespace {

using Json = nlohmann::json;

[[noreturn]] void fail(std::string_view cause) {
  throw std::runtime_error(fmt::format("the server doesn't speak inarow's protocol: {}", cause));
}

// Null counts as absent.
const Json* member_of(const Json& object, std::string_view key) {
  const auto found = object.find(key);
  return found == object.end() || found->is_null() ? nullptr : &*found;
}

class Reader {
 public:
  Received read_message(const Json& object) && {
    std::string type;
    read_member(object, "type", type);
    boost::mp11::mp_for_each<All>([&]<class Message>(Message message) {
      if (type != Message::type) return;
      read_fields(object, message);
      received_.message = std::move(message);
    });
    return std::move(received_);
  }

  admin::Answer read_admin_answer(const Json& object) && {
    admin::Answer answer;
    read_fields(object, answer);
    return answer;
  }

 private:
  template <class Struct>
  void read_fields(const Json& object, Struct& owner) {
    for_each_field<Struct>([&]<class Entry>(Entry /*field*/) {
      if constexpr (Entry::is(form::Kind::flat)) {
        read_flat(object, owner.*Entry::pointer);
      } else if constexpr (Entry::is_stored) {
        read_member(object, Entry::key, owner.*Entry::pointer);
      }
    });
  }

  void read_fields(const Json& object, Rules& rules) {
    GivenRules given;
    read_fields(object, given);
    rules = given.rules();
  }

  template <class Struct>
  void read_flat(const Json& object, Struct& inner) {
    if constexpr (!is_optional<Struct>) {
      read_fields(object, inner);
    } else if (member_of(object, keys_of<typename Struct::value_type>().front()) != nullptr) {
      read_fields(object, inner.emplace());
    }
  }

  template <class Value>
  void read_member(const Json& object, std::string_view key, Value& value) {
    if (const Json* json = member_of(object, key)) read(*json, key, value);
  }

  template <class Value>
  void read(const Json& json, std::string_view key, Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      const auto word = json.get<std::string>();
      value = named<Value>(word).value_or(static_cast<Value>(words_of(value).size()));
      if (!is_known(value)) received_.unknown_words[std::string(key)] = word;
    } else if constexpr (requires { value.secret; }) {
      const auto id = parse_id_as<Value>(json.get<std::string>());
      if (!id) fail(fmt::format("`{}` is not an id", key));
      value = *id;
    } else if constexpr (boost::describe::has_describe_members<Value>::value) {
      if (!json.is_object()) fail(fmt::format("`{}` is not an object", key));
      read_fields(json, value);
    } else {
      json.get_to(value);
    }
  }

  template <class Value>
  void read(const Json& json, std::string_view key, std::optional<Value>& value) {
    read(json, key, value.emplace());
  }

  template <class Value>
  void read(const Json& json, std::string_view key, std::vector<Value>& items) {
    for (const Json& item : json.get_ref<const Json::array_t&>()) read(item, key, items.emplace_back());
  }

  void read(const Json& json, std::string_view key, Cell& cell) {
    read(json.at(0), key, cell.row);
    read(json.at(1), key, cell.col);
  }

  void read(const Json& json, std::string_view key, TimeControl& time) {
    TimeFields fields;
    read(json, key, fields);
    time = time_control_of(fields);
  }

  Received received_;
};

template <class Read>
auto read_text(std::string_view text, Read read) {
  try {
    return (Reader().*read)(Json::parse(text));
  } catch (const Json::exception& error) {
    fail(error.what());
  }
}

}  // namespace

Received decode(std::string_view text) { return read_text(text, &Reader::read_message); }

admin::Answer decode_admin_answer(std::string_view text) {
  return read_text(text, &Reader::read_admin_answer);
}

}  // namespace inarow::message
