// What the server's owner can do.
#pragma once

#include <functional>
#include <string>
#include <variant>

#include "protocol/ids.hpp"
#include "protocol/refusal.hpp"
#include "server/play/ports/store.hpp"

namespace inarow {

struct ActOnPlayer {
  enum class Kind : std::uint8_t { rename, unlock, ban, unban, erase };

  Kind kind = Kind::rename;
  PlayerId player;
  std::string name;  // to rename to
};

struct EndTournament {
  TournamentId tournament;
};

using OwnerAct = std::variant<ActOnPlayer, AddressBan, EndTournament>;
using OwnerAnswer = std::function<void(const Refused&)>;

}  // namespace inarow
