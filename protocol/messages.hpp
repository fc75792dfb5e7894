// What the server says about players and games: each message as a struct with its field list.
#pragma once

#include <array>
#include <boost/mp11/list.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/search/level.hpp"
#include "protocol/ids.hpp"
#include "protocol/json/write_fields.hpp"
#include "protocol/refusal.hpp"
#include "protocol/terms.hpp"
#include "protocol/time_fields.hpp"

namespace inarow::message {

// For a field that is left out unless it is true.
inline std::optional<bool> if_true(bool value) { return value ? std::optional(true) : std::nullopt; }

struct PlayerCard {
  PlayerId id;
  std::string name;
  bool bot = false;
  std::optional<bool> online;
  std::optional<Level> level;
  std::optional<std::int64_t> grace_ms;
  std::optional<bool> erased;
};
BOOST_DESCRIBE_STRUCT(PlayerCard, (), (id, name, bot, online, level, grace_ms, erased))

struct Clock {
  static constexpr std::array forms{form::flat("remaining_ms")};

  BySide<std::int64_t> remaining_ms;
  bool running = false;
};
BOOST_DESCRIBE_STRUCT(Clock, (), (remaining_ms, running))

struct RatingChange {
  int rating = 0;
  int change = 0;
  int deviation = 0;
  bool provisional = true;
};
BOOST_DESCRIBE_STRUCT(RatingChange, (), (rating, change, deviation, provisional))

struct Ending {
  static constexpr std::array forms{form::omitted_if_empty("line")};

  Result result = Result::aborted;
  Reason reason = Reason::cancelled;
  std::vector<Cell> line;
  std::optional<BySide<RatingChange>> ratings;
  std::optional<Detail> detail;
};
BOOST_DESCRIBE_STRUCT(Ending, (), (result, reason, detail, line, ratings))

struct OpenOffer {
  Proposal what = Proposal::draw;
  Side side = Side::x;

  friend bool operator==(OpenOffer, OpenOffer) = default;
};
BOOST_DESCRIBE_STRUCT(OpenOffer, (), (what, side))

struct Pong {
  static constexpr std::string_view type = "pong";
};
BOOST_DESCRIBE_STRUCT(Pong, (), (type))

struct RematchOffer {
  GameId game;
  PlayerCard by;
  PlayerCard to;
};
BOOST_DESCRIBE_STRUCT(RematchOffer, (), (game, by, to))

struct Welcome {
  static constexpr std::string_view type = "welcome";
  static constexpr std::array forms{form::omitted_if_empty("rematch_offers")};
  static constexpr int protocol = 1;

  PlayerCard player;
  std::string token;
  std::vector<GameId> games;
  bool challenges = true;
  std::vector<RematchOffer> rematch_offers;
  std::optional<bool> name_locked;
  std::optional<bool> needs_join_code;
};
BOOST_DESCRIBE_STRUCT(Welcome, (),
                      (type, protocol, player, token, games, challenges, rematch_offers, name_locked,
                       needs_join_code))

struct Renamed {
  static constexpr std::string_view type = "renamed";

  PlayerCard player;
  std::optional<bool> name_locked;
};
BOOST_DESCRIBE_STRUCT(Renamed, (), (type, player, name_locked))

struct Erased {
  static constexpr std::string_view type = "erased";
};
BOOST_DESCRIBE_STRUCT(Erased, (), (type))

// About someone else. A client takes `renamed` to be about itself.
struct PlayerRenamed {
  static constexpr std::string_view type = "player_renamed";

  PlayerCard player;
};
BOOST_DESCRIBE_STRUCT(PlayerRenamed, (), (type, player))

struct Preferences {
  static constexpr std::string_view type = "preferences";

  bool challenges = true;
};
BOOST_DESCRIBE_STRUCT(Preferences, (), (type, challenges))

struct Seeking {
  static constexpr std::string_view type = "seeking";
  static constexpr std::array forms{form::flat("settings")};

  Settings settings;
  Against against = Against::anyone;
  SeekId seek;
};
BOOST_DESCRIBE_STRUCT(Seeking, (), (type, settings, against, seek))

struct Cancelled {
  static constexpr std::string_view type = "cancelled";

  std::optional<GameId> game;
};
BOOST_DESCRIBE_STRUCT(Cancelled, (), (type, game))

struct Unwatched {
  static constexpr std::string_view type = "unwatched";

  std::optional<GameId> game;
  std::optional<TournamentId> tournament;
};
BOOST_DESCRIBE_STRUCT(Unwatched, (), (type, game, tournament))

struct State {
  static constexpr std::string_view type = "state";
  static constexpr std::array forms{form::flat("settings"), form::nullable("you"), form::nullable("turn"),
                                    form::nullable("clock"), form::flat("ending")};

  GameId game;
  Settings settings;
  GameKind kind = GameKind::paired;
  std::int64_t created_at = 0;
  Status status = Status::waiting;
  BySide<std::optional<PlayerCard>> players;
  std::optional<Side> you;
  std::vector<Cell> moves;
  std::optional<Side> turn;
  std::optional<Phase> phase;
  std::optional<std::vector<Cell>> forbidden;
  std::optional<Clock> clock;
  std::optional<std::int64_t> deadline_ms;
  std::vector<OpenOffer> offers;
  std::optional<Ending> ending;
  std::optional<int> opening;
  std::optional<TournamentId> tournament;
  std::optional<GameId> rematch;
  std::optional<GameId> rematch_of;
  std::optional<BySide<double>> score;
  std::optional<PlayerId> opener;
  std::optional<std::vector<std::int64_t>> times_ms;  // one a move, and only for a game asked for over HTTP
  std::optional<PlayerCard> invited;                  // until they join
  std::optional<int> takebacks;
  std::optional<std::int64_t> ended_at;

  [[nodiscard]] std::size_t ply() const { return moves.size(); }
};
BOOST_DESCRIBE_STRUCT(State, (),
                      (type, game, settings, kind, created_at, status, players, you, moves, ply, turn, phase,
                       forbidden, clock, deadline_ms, offers, ending, opening, tournament, rematch,
                       rematch_of, score, opener, times_ms, invited, takebacks, ended_at))

struct Moved {
  static constexpr std::string_view type = "moved";
  static constexpr std::array forms{form::flat("cell"), form::nullable("turn")};

  GameId game;
  int ply = 0;
  Side side = Side::x;
  Cell cell;
  std::optional<Side> turn;
  std::optional<Phase> phase;
  std::optional<std::vector<Cell>> forbidden;
  std::optional<Clock> clock;
  std::optional<std::int64_t> deadline_ms;
};
BOOST_DESCRIBE_STRUCT(Moved, (), (type, game, ply, side, cell, turn, phase, forbidden, clock, deadline_ms))

struct Over {
  static constexpr std::string_view type = "over";
  static constexpr std::array forms{form::flat("ending")};

  GameId game;
  Ending ending;
  std::optional<Clock> clock;
};
BOOST_DESCRIBE_STRUCT(Over, (), (type, game, ending, clock))

struct Offered {
  static constexpr std::string_view type = "offered";
  static constexpr std::array forms{form::flat("offer")};

  GameId game;
  OpenOffer offer;
  std::optional<PlayerCard> player;  // who offers a rematch, since a client may have let go of the game
};
BOOST_DESCRIBE_STRUCT(Offered, (), (type, game, offer, player))

struct Declined {
  static constexpr std::string_view type = "declined";
  static constexpr std::array forms{form::flat("by")};

  GameId game;
  OpenOffer by;
};
BOOST_DESCRIBE_STRUCT(Declined, (), (type, game, by))

struct Withdrawn {
  static constexpr std::string_view type = "withdrawn";
  static constexpr std::array forms{form::flat("offer")};

  GameId game;
  OpenOffer offer;
  std::optional<bool> lapsed;  // the offerer started another game
};
BOOST_DESCRIBE_STRUCT(Withdrawn, (), (type, game, offer, lapsed))

struct Presence {
  static constexpr std::string_view type = "presence";

  GameId game;
  Side side = Side::x;
  bool online = false;
  std::optional<std::int64_t> grace_ms;
  std::optional<std::int64_t> deadline_ms;
};
BOOST_DESCRIBE_STRUCT(Presence, (), (type, game, side, online, grace_ms, deadline_ms))

struct Duplicate {
  static constexpr std::string_view type = "duplicate";

  GameId game;
  int ply = 0;
};
BOOST_DESCRIBE_STRUCT(Duplicate, (), (type, game, ply))

struct ClockChanged {
  static constexpr std::string_view type = "clock";
  static constexpr std::array forms{form::nullable("clock")};

  GameId game;
  std::optional<Clock> clock;
  std::optional<std::int64_t> deadline_ms;
};
BOOST_DESCRIBE_STRUCT(ClockChanged, (), (type, game, clock, deadline_ms))

struct RematchStarted {
  static constexpr std::string_view type = "rematch";

  GameId game;
  GameId rematch;
};
BOOST_DESCRIBE_STRUCT(RematchStarted, (), (type, game, rematch))

struct Error {
  static constexpr std::string_view type = "error";
  static constexpr std::array forms{form::flat("refusal")};

  Refusal refusal;
  std::optional<std::string> request;
  std::optional<std::string> game;
  std::optional<std::string> tournament;
};
BOOST_DESCRIBE_STRUCT(Error, (), (type, refusal, request, game, tournament))

// Every message in this file, for a client to read.
using SessionAndGameMessages =
    boost::mp11::mp_list<Pong, Welcome, Renamed, Seeking, Cancelled, Unwatched, State, Moved, Over, Offered,
                         Declined, Presence, Duplicate, ClockChanged, RematchStarted, Error, PlayerRenamed,
                         Preferences, Withdrawn, Erased>;

// Writes any struct of this namespace.
template <class Struct>
void write_json(JsonWriter& json, const Struct& owner) {
  json.object([&] { write_fields(json, owner); });
}

}  // namespace inarow::message
