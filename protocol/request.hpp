// What a client can ask, and the decoder that checks every field of it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/search/level.hpp"
#include "protocol/refusal.hpp"
#include "protocol/terms.hpp"

namespace inarow {
namespace request {

struct Ping {};

struct Hello {
  std::optional<std::string> name;
  bool bot = false;
  std::optional<std::string> token;
};

struct Rename {
  std::string name;
};

struct Seek {
  Settings settings;
  Against against = Against::anyone;
};

struct Create {
  Settings settings;
  std::optional<Side> side;  // nothing for a random one
  std::optional<Level> opponent;
};

struct CancelSeek {};

struct CancelGame {};
struct Join {};
struct Watch {};
struct Unwatch {};
struct Resign {};

struct Move {
  Cell cell;
  std::optional<int> ply;
};

struct Offer {
  Proposal what = Proposal::draw;
};

struct Decline {
  Proposal what = Proposal::draw;
};

// These act on the game that `Request::game` names.
using OnGame = std::variant<CancelGame, Join, Watch, Unwatch, Resign, Move, Offer, Decline>;

struct CreateTournament {
  std::string name;
  Settings settings;
  int games_per_pair = 2;
  std::vector<std::vector<Cell>> openings;
};

// Acts on the tournament that `Request::tournament` names.
struct OnTournament {
  enum class Action : std::uint8_t { enter, leave, watch, unwatch, start, pause, resume, cancel, remove };

  Action action = Action::watch;
  std::string player;  // whom to remove
};

}  // namespace request

struct Request {
  // As sent, so that an error can name them.
  std::optional<std::string> type;
  std::optional<std::string> game;
  std::optional<std::string> tournament;

  std::variant<request::Ping, Refusal, request::Hello, request::Rename, request::Seek, request::Create,
               request::CancelSeek, request::OnGame, request::CreateTournament, request::OnTournament>
      body;
};

// Takes any bytes. What is not a well-formed request gets a `Refusal` for its body.
Request decode_request(std::string_view text);

}  // namespace inarow
