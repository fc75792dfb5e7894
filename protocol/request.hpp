// What a client can ask: each request as a struct with its field list.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/search/level.hpp"
#include "protocol/ids.hpp"
#include "protocol/json/field_list.hpp"
#include "protocol/refusal.hpp"
#include "protocol/terms.hpp"

namespace inarow {
namespace request {

struct Ping {
  static constexpr std::string_view type = "ping";
};
BOOST_DESCRIBE_STRUCT(Ping, (), (type))

struct Hello {
  static constexpr std::string_view type = "hello";

  std::optional<std::string> name;
  bool bot = false;
  std::optional<std::string> token;
  bool variants = false;            // a bot knows rectangles, gravity, renju and swap2
  std::optional<std::string> code;  // the server's join code, or an invitation's id
};
BOOST_DESCRIBE_STRUCT(Hello, (), (type, name, bot, token, variants, code))

struct Erase {
  static constexpr std::string_view type = "erase";
};
BOOST_DESCRIBE_STRUCT(Erase, (), (type))

struct Rename {
  static constexpr std::string_view type = "rename";
  static constexpr std::array forms{form::required("name")};

  std::string name;
};
BOOST_DESCRIBE_STRUCT(Rename, (), (type, name))

struct Preferences {
  static constexpr std::string_view type = "preferences";
  static constexpr std::array forms{form::required("challenges")};

  bool challenges = true;
};
BOOST_DESCRIBE_STRUCT(Preferences, (), (type, challenges))

struct WatchLobby {
  static constexpr std::string_view type = "lobby_watch";
};
BOOST_DESCRIBE_STRUCT(WatchLobby, (), (type))

struct UnwatchLobby {
  static constexpr std::string_view type = "lobby_unwatch";
};
BOOST_DESCRIBE_STRUCT(UnwatchLobby, (), (type))

struct Accept {
  static constexpr std::string_view type = "accept";
  static constexpr std::array forms{form::required("seek")};

  std::string seek;
};
BOOST_DESCRIBE_STRUCT(Accept, (), (type, seek))

struct Seek {
  static constexpr std::string_view type = "seek";
  static constexpr std::array forms{form::flat("settings")};

  Settings settings;
  Against against = Against::anyone;
};
BOOST_DESCRIBE_STRUCT(Seek, (), (type, settings, against))

struct Create {
  static constexpr std::string_view type = "create";
  static constexpr std::array forms{form::flat("settings"), form::word_if_unset("side", "random"),
                                    form::omitted_if_empty("moves")};

  Settings settings;
  std::optional<Side> side;
  std::optional<Level> opponent;
  std::optional<std::string> invite;  // the id of the player to challenge
  std::vector<Cell> moves;            // the position to start from
};
BOOST_DESCRIBE_STRUCT(Create, (), (type, settings, side, opponent, invite, moves))

struct CancelSeek {
  static constexpr std::string_view type = "cancel";
};
BOOST_DESCRIBE_STRUCT(CancelSeek, (), (type))

struct CancelGame {
  static constexpr std::string_view type = "cancel";
};
BOOST_DESCRIBE_STRUCT(CancelGame, (), (type))

struct Join {
  static constexpr std::string_view type = "join";
};
BOOST_DESCRIBE_STRUCT(Join, (), (type))

struct Watch {
  static constexpr std::string_view type = "watch";
};
BOOST_DESCRIBE_STRUCT(Watch, (), (type))

struct Unwatch {
  static constexpr std::string_view type = "unwatch";
};
BOOST_DESCRIBE_STRUCT(Unwatch, (), (type))

struct Resign {
  static constexpr std::string_view type = "resign";

  std::optional<Cause> cause;
};
BOOST_DESCRIBE_STRUCT(Resign, (), (type, cause))

struct Move {
  static constexpr std::string_view type = "move";
  static constexpr std::array forms{form::required("col")};

  std::optional<int> row;  // needed unless there is gravity
  int col = 0;
  std::optional<int> ply;
};
BOOST_DESCRIBE_STRUCT(Move, (), (type, row, col, ply))

struct Choose {
  static constexpr std::string_view type = "choose";
  static constexpr std::array forms{form::required("choice")};

  Choice choice = Choice::x;
};
BOOST_DESCRIBE_STRUCT(Choose, (), (type, choice))

struct Offer {
  static constexpr std::string_view type = "offer";
  static constexpr std::array forms{form::required("what")};

  Proposal what = Proposal::draw;
};
BOOST_DESCRIBE_STRUCT(Offer, (), (type, what))

struct Decline {
  static constexpr std::string_view type = "decline";
  static constexpr std::array forms{form::required("what")};

  Proposal what = Proposal::draw;
};
BOOST_DESCRIBE_STRUCT(Decline, (), (type, what))

struct Withdraw {
  static constexpr std::string_view type = "withdraw";
  static constexpr std::array forms{form::required("what")};

  Proposal what = Proposal::draw;
};
BOOST_DESCRIBE_STRUCT(Withdraw, (), (type, what))

// These act on the game that `Request::game` names.
using OnGame = std::variant<CancelGame, Join, Watch, Unwatch, Resign, Move, Choose, Offer, Decline, Withdraw>;

struct CreateTournament {
  static constexpr std::string_view type = "tournament_create";
  static constexpr std::array forms{form::required("name"), form::flat("settings"),
                                    form::omitted_if_empty("roster")};

  std::string name;
  Settings settings;
  int games_per_pair = 2;
  std::vector<std::vector<Cell>> openings;
  Format format = Format::round_robin;
  std::optional<int> rounds;  // a Swiss always has them
  bool auto_rounds = true;
  std::optional<int> first_move_ms;
  std::vector<std::string> roster;
};
// The format is read first, since what follows depends on it.
BOOST_DESCRIBE_STRUCT(CreateTournament, (),
                      (type, name, settings, format, rounds, auto_rounds, games_per_pair, openings,
                       first_move_ms, roster))

struct ListTournaments {
  static constexpr std::string_view type = "tournament_list";

  std::optional<TournamentId> cursor;
};
BOOST_DESCRIBE_STRUCT(ListTournaments, (), (type, cursor))

// Acts on the tournament that `Request::tournament` names.
struct OnTournament {
  enum class Action : std::uint8_t {
    enter,
    leave,
    watch,
    unwatch,
    start,
    pause,
    resume,
    cancel,
    remove,
    rename,
    next_round,
    new_code,
    forfeit_absent
  };

  static constexpr std::array forms{form::omitted_if_empty("player")};

  Action action = Action::watch;
  std::string player;               // whom to remove or rename
  std::optional<std::string> name;  // their new one, or whose code is to be new
  std::optional<std::string> code;  // to enter with

  [[nodiscard]] std::string_view type() const;
};
BOOST_DESCRIBE_STRUCT(OnTournament, (), (type, player, name, code))

constexpr auto words_of(OnTournament::Action) {
  return words("tournament_enter", "tournament_leave", "tournament_watch", "tournament_unwatch",
               "tournament_start", "tournament_pause", "tournament_resume", "tournament_cancel",
               "tournament_remove", "tournament_rename", "tournament_next_round", "tournament_new_code",
               "tournament_forfeit_absent");
}

inline std::string_view OnTournament::type() const { return name_of(action); }

}  // namespace request

struct Request {
  // As sent, so that an error can name them.
  std::optional<std::string> type;
  std::optional<std::string> game;
  std::optional<std::string> tournament;

  std::variant<request::Ping, Refusal, request::Hello, request::Rename, request::Seek, request::Create,
               request::CancelSeek, request::OnGame, request::CreateTournament, request::ListTournaments,
               request::OnTournament, request::Preferences, request::WatchLobby, request::UnwatchLobby,
               request::Accept, request::Erase>
      body;
};

// Takes any bytes. What is not a well-formed request gets a `Refusal` for its body.
Request decode_request(std::string_view text);

// The body of `POST /api/analysis` and `/api/position`. Its moves are a legal game.
struct PositionRequest {
  static constexpr std::array forms{form::flat("settings"), form::required("moves")};

  Settings settings;
  std::vector<Cell> moves;
};
BOOST_DESCRIBE_STRUCT(PositionRequest, (), (settings, moves))

std::variant<PositionRequest, Refusal> decode_position(std::string_view text);

// For a client. Both go by `body`, not by `type`, and throw std::logic_error if that is a `Refusal`.
std::string encode_request(const Request& request);
std::string_view type_of(const Request& request);

}  // namespace inarow
