// Plays on a server: seeks and answers challenges, or joins a game or a tournament. It outlasts lost links.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "bots/address.hpp"
#include "bots/mover.hpp"
#include "protocol/terms.hpp"

namespace inarow::bots {

struct Plan {
  Address address;
  std::string name;                  // empty for one that the server makes up
  std::filesystem::path token_file;  // empty to be a new player each run
  Settings settings;                 // what to seek, unless there is a game to join or a tournament
  std::string join;
  std::string tournament;
  std::string code;  // from the tournament's roster, if it has one
  std::optional<int> games;
  std::string join_code;  // for a closed server
};

// Prints each result and a tally. Returns when the plan is done or a signal comes; throws if it can't be
// done.
void play(const Plan& plan, std::unique_ptr<Mover> mover);

}  // namespace inarow::bots
