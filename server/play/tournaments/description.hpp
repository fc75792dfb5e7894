// How a tournament stands, worked out and encoded once for all who ask before it next changes.
#pragma once

#include <memory>
#include <string>

#include "protocol/tournament_messages.hpp"

namespace inarow {

struct TournamentDescription {
  message::Tournament message;
  std::string json;
  std::string json_with_codes;  // for the host, if there is a roster
};

// The answer to the HTTP API.
struct TournamentReading {
  std::shared_ptr<const TournamentDescription> description;  // none for an unknown id
  bool failed = false;                                       // the store could not tell
};

}  // namespace inarow
