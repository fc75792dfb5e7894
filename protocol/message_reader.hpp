// Reads the server's messages for a client, passing over whatever a newer server has added.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <variant>

#include "protocol/admin.hpp"
#include "protocol/lobby_messages.hpp"
#include "protocol/messages.hpp"
#include "protocol/tournament_messages.hpp"

namespace inarow::message {

struct UnknownType {};

using All = boost::mp11::mp_append<SessionAndGameMessages, LobbyMessages, TournamentMessages>;
using Any = boost::mp11::mp_append<std::variant<UnknownType>, All>;

// A word that this version lacks gives an enum a value beyond its named ones, which `name_of` does not take.
template <Worded Enum>
bool is_known(Enum value) {
  return static_cast<std::size_t>(value) < words_of(value).size();
}

struct Received {
  Any message;
  std::map<std::string, std::string> unknown_words;  // by key

  // The word that the server sent under `key`, known or not.
  template <Worded Enum>
  [[nodiscard]] std::string word(const std::string& key, Enum value) const {
    return is_known(value) ? std::string(name_of(value)) : unknown_words.at(key);
  }
};

// A field that is absent keeps its default. Throws std::runtime_error for text that is not JSON, and for a
// known field of the wrong type.
Received decode(std::string_view text);
admin::Answer decode_admin_answer(std::string_view text);

}  // namespace inarow::message
