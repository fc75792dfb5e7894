// What the server says about players and games, as plain structs.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/search/level.hpp"
#include "protocol/ids.hpp"
#include "protocol/refusal.hpp"
#include "protocol/terms.hpp"

namespace inarow {

class JsonWriter;

// Settings are plain fields of the messages that carry them.
void write_settings(JsonWriter& json, const Settings& settings);
void write_json(JsonWriter& json, const TimeControl& time);

namespace message {

struct PlayerCard {
  PlayerId id;
  std::string name;
  bool bot = false;
  std::optional<bool> online;
  std::optional<Level> level;
  std::optional<std::int64_t> grace_ms;
};

struct Clock {
  BySide<std::int64_t> remaining_ms;
  bool running = false;
};

struct RatingChange {
  int rating = 0;
  int change = 0;
  int deviation = 0;
  bool provisional = true;
};

struct Ending {
  Result result = Result::aborted;
  Reason reason = Reason::cancelled;
  std::vector<Cell> line;
  std::optional<BySide<RatingChange>> ratings;
};

struct OpenOffer {
  Proposal what = Proposal::draw;
  Side side = Side::x;

  friend bool operator==(OpenOffer, OpenOffer) = default;
};

struct Pong {};

struct Welcome {
  PlayerCard player;
  std::string token;
  std::vector<GameId> games;
};

struct Renamed {
  PlayerCard player;
};

struct Seeking {
  Settings settings;
  Against against = Against::anyone;
};

struct Cancelled {
  std::optional<GameId> game;
};

struct Unwatched {
  std::optional<GameId> game;
  std::optional<TournamentId> tournament;
};

struct State {
  GameId game;
  Settings settings;
  GameKind kind = GameKind::paired;
  std::int64_t created_at = 0;
  Status status = Status::waiting;
  BySide<std::optional<PlayerCard>> players;
  std::optional<Side> you;
  std::vector<Cell> moves;
  std::optional<Side> turn;
  std::optional<Clock> clock;
  std::vector<OpenOffer> offers;
  std::optional<Ending> ending;
  std::optional<int> opening;
  std::optional<TournamentId> tournament;
  std::optional<GameId> rematch;
  std::optional<GameId> rematch_of;
  std::optional<BySide<double>> score;
};

struct Moved {
  GameId game;
  int ply = 0;
  Side side = Side::x;
  Cell cell;
  std::optional<Side> turn;
  std::optional<Clock> clock;
};

struct Over {
  GameId game;
  Ending ending;
  std::optional<Clock> clock;
};

struct Offered {
  GameId game;
  OpenOffer offer;
};

struct Declined {
  GameId game;
  OpenOffer by;
};

struct Presence {
  GameId game;
  Side side = Side::x;
  bool online = false;
  std::optional<std::int64_t> grace_ms;
};

struct Duplicate {
  GameId game;
  int ply = 0;
};

struct ClockResumed {
  GameId game;
  std::optional<Clock> clock;
};

struct RematchStarted {
  GameId game;
  GameId rematch;
};

struct Error {
  Refusal refusal;
  std::optional<std::string> request;
  std::optional<std::string> game;
  std::optional<std::string> tournament;
};

void write_json(JsonWriter& json, const PlayerCard& player);
void write_json(JsonWriter& json, const Clock& clock);
void write_json(JsonWriter& json, const RatingChange& rating);
void write_json(JsonWriter& json, const OpenOffer& offer);
void write_json(JsonWriter& json, const Pong& pong);
void write_json(JsonWriter& json, const Welcome& welcome);
void write_json(JsonWriter& json, const Renamed& renamed);
void write_json(JsonWriter& json, const Seeking& seeking);
void write_json(JsonWriter& json, const Cancelled& cancelled);
void write_json(JsonWriter& json, const Unwatched& unwatched);
void write_json(JsonWriter& json, const State& state);
void write_json(JsonWriter& json, const Moved& moved);
void write_json(JsonWriter& json, const Over& over);
void write_json(JsonWriter& json, const Offered& offered);
void write_json(JsonWriter& json, const Declined& declined);
void write_json(JsonWriter& json, const Presence& presence);
void write_json(JsonWriter& json, const Duplicate& duplicate);
void write_json(JsonWriter& json, const ClockResumed& resumed);
void write_json(JsonWriter& json, const RematchStarted& started);
void write_json(JsonWriter& json, const Error& error);

}  // namespace message
}  // namespace inarow
