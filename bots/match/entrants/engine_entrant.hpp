// The program that plays for a Gomocup engine. It is the bridge of `inarow bot`, but it connects only once
// the engine has answered START. So that wait is no part of a game, and an engine that cannot start never
// plays.
#pragma once

#include <string>

#include "bots/match/options.hpp"

namespace inarow::match {

inline constexpr const char* engine_subcommand = "match-engine";

struct EngineEntrant {
  std::string command;
  Rules rules;
  Limits limits;
  std::string url;
  std::string name;
  std::string tournament;
};

void play_for_engine(const EngineEntrant& entrant);

}  // namespace inarow::match
