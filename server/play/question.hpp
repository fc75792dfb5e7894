// What the HTTP API asks of the games in progress, as plain values, so that it can be asked of another node.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "protocol/messages.hpp"
#include "server/play/owner/owner_act.hpp"

namespace inarow {

// An unfinished game as the store has it.
struct StoredPosition {
  GameId game;
  std::vector<Cell> moves;
  std::optional<Side> turn;
  std::optional<Phase> phase;
  std::optional<message::Clock> clock;
};

// What only memory holds. Any part may be left empty.
struct LiveQuestion {
  std::vector<PlayerNumber> players;
  std::vector<StoredPosition> positions;
  std::size_t live_games = 0;   // how many to pick
  bool with_addresses = false;  // the players', and the banned ranges
};

struct TournamentQuestion {
  TournamentId tournament;
  bool as_csv = false;
};

using Question = std::variant<LiveQuestion, TournamentQuestion, OwnerAct>;

struct Whereabouts {
  bool online = false;
  std::optional<std::string> address;
};

struct RunningTimes {
  std::optional<message::Clock> clock;
  std::optional<std::int64_t> deadline_ms;
};

// Only the parts that were asked for are set.
struct Findings {
  std::vector<Whereabouts> players;  // these two are in the order of the question
  std::vector<RunningTimes> times;
  std::vector<GameId> live_games;  // some may not be committed yet
  std::vector<std::string> banned_addresses;
  std::optional<std::string> tournament;  // unset for an unknown id
  Refused refusal;                        // of the owner's act
};

}  // namespace inarow
