// The protocol from a bot's side: the requests that it makes, and what it needs of the answers.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "bots/mover.hpp"

namespace inarow::bots {

struct Request {
  std::string type;
  std::string game;  // with `type`, what an error says about the request that it answers
  std::string text;
};

Request hello(const std::string& name, const std::string& token);
Request seek(const Rules& rules);
Request move(const std::string& game, Cell cell, int ply);
Request about_game(const std::string& type, const std::string& game, const std::string& what = "");
Request about_tournament(const std::string& type, const std::string& tournament);

struct Welcome {
  std::string player;
  std::string name;
  std::string token;
  std::vector<std::string> games;
};

struct Over {
  std::string game;
  std::string result;
  std::string reason;
};

// The `state` of a game that has begun, and in which the bot has a seat.
struct State {
  Position position;
  std::string opponent;
  std::string rematch_of;
  bool draw_offered = false;
  std::optional<Over> over;
};

struct ClockReading {
  milliseconds x{};
  milliseconds o{};
  bool running = false;

  void set(Position& position) const;
};

struct Moved {
  std::string game;
  int ply = 0;
  Cell cell;
  std::optional<ClockReading> clock;
};

struct Offer {
  std::string game;
  std::string what;
  Side side = Side::x;
  bool declined = false;
};

struct Standing {
  std::string player;
  int rank = 0;
  double points = 0;
  bool out = false;
};

struct Tournament {
  std::string id;
  Rules rules;
  bool finished = false;
  std::vector<Standing> standings;
};

struct Refusal {
  std::string code;
  std::string message;
  std::string request;
  std::string game;
  milliseconds retry{};
};

struct Unneeded {};

using Message = std::variant<Unneeded, Welcome, State, Moved, Over, Offer, Tournament, Refusal>;

// Throws if the text breaks the protocol.
Message decode(std::string_view text);

}  // namespace inarow::bots
