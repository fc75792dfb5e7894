#include "protocol/messages.hpp"

#include "protocol/json_writer.hpp"

namespace inarow {

void write_json(JsonWriter& json, const TimeControl& time) {
  json.object([&] {
    json.field(time.per_move ? "move_ms" : "initial_ms", time.initial_ms);
    if (!time.per_move) json.field("increment_ms", time.increment_ms);
  });
}

void write_settings(JsonWriter& json, const Settings& settings) {
  json.field("size", settings.rules.size);
  json.field("k", settings.rules.k);
  json.field("rule", settings.rules.rule);
  json.field("time", settings.time);
  json.field("rated", settings.rated);
}

namespace message {
namespace {

constexpr int protocol_version = 1;

template <class WriteRest>
void write_message(JsonWriter& json, std::string_view type, WriteRest write_rest) {
  json.object([&] {
    json.field("type", type);
    write_rest();
  });
}

template <class WriteRest>
void write_about(JsonWriter& json, std::string_view type, GameId game, WriteRest write_rest) {
  write_message(json, type, [&] {
    json.field("game", game);
    write_rest();
  });
}

void write_ending(JsonWriter& json, const Ending& ending) {
  json.field("result", ending.result);
  json.field("reason", ending.reason);
  if (!ending.line.empty()) json.field("line", ending.line);
  json.field_if_set("ratings", ending.ratings);
}

void write_offer(JsonWriter& json, const OpenOffer& offer) {
  json.field("what", offer.what);
  json.field("side", offer.side);
}

}  // namespace

void write_json(JsonWriter& json, const PlayerCard& player) {
  json.object([&] {
    json.field("id", player.id);
    json.field("name", player.name);
    json.field("bot", player.bot);
    json.field_if_set("online", player.online);
    json.field_if_set("level", player.level);
    json.field_if_set("grace_ms", player.grace_ms);
  });
}

void write_json(JsonWriter& json, const Clock& clock) {
  json.object([&] {
    for (const Side side : sides) json.field(name_of(side), clock.remaining_ms[side]);
    json.field("running", clock.running);
  });
}

void write_json(JsonWriter& json, const RatingChange& rating) {
  json.object([&] {
    json.field("rating", rating.rating);
    json.field("change", rating.change);
    json.field("deviation", rating.deviation);
    json.field("provisional", rating.provisional);
  });
}

void write_json(JsonWriter& json, const OpenOffer& offer) {
  json.object([&] { write_offer(json, offer); });
}

void write_json(JsonWriter& json, const Pong& /*pong*/) {
  write_message(json, "pong", [] {});
}

void write_json(JsonWriter& json, const Welcome& welcome) {
  write_message(json, "welcome", [&] {
    json.field("protocol", protocol_version);
    json.field("player", welcome.player);
    json.field("token", welcome.token);
    json.field("games", welcome.games);
  });
}

void write_json(JsonWriter& json, const Renamed& renamed) {
  write_message(json, "renamed", [&] { json.field("player", renamed.player); });
}

void write_json(JsonWriter& json, const Seeking& seeking) {
  write_message(json, "seeking", [&] {
    write_settings(json, seeking.settings);
    json.field("against", seeking.against);
  });
}

void write_json(JsonWriter& json, const Cancelled& cancelled) {
  write_message(json, "cancelled", [&] { json.field_if_set("game", cancelled.game); });
}

void write_json(JsonWriter& json, const Unwatched& unwatched) {
  write_message(json, "unwatched", [&] {
    json.field_if_set("game", unwatched.game);
    json.field_if_set("tournament", unwatched.tournament);
  });
}

void write_json(JsonWriter& json, const State& state) {
  write_about(json, "state", state.game, [&] {
    write_settings(json, state.settings);
    json.field("kind", state.kind);
    json.field("created_at", state.created_at);
    json.field("status", state.status);
    json.field("players", state.players);
    json.field("you", state.you);
    json.field("moves", state.moves);
    json.field("ply", state.moves.size());
    json.field("turn", state.turn);
    json.field("clock", state.clock);
    json.field("offers", state.offers);
    if (state.ending) write_ending(json, *state.ending);
    json.field_if_set("opening", state.opening);
    json.field_if_set("tournament", state.tournament);
    json.field_if_set("rematch", state.rematch);
    json.field_if_set("rematch_of", state.rematch_of);
    json.field_if_set("score", state.score);
  });
}

void write_json(JsonWriter& json, const Moved& moved) {
  write_about(json, "moved", moved.game, [&] {
    json.field("ply", moved.ply);
    json.field("side", moved.side);
    json.field("row", moved.cell.row);
    json.field("col", moved.cell.col);
    json.field("turn", moved.turn);
    json.field_if_set("clock", moved.clock);
  });
}

void write_json(JsonWriter& json, const Over& over) {
  write_about(json, "over", over.game, [&] {
    write_ending(json, over.ending);
    json.field_if_set("clock", over.clock);
  });
}

void write_json(JsonWriter& json, const Offered& offered) {
  write_about(json, "offered", offered.game, [&] { write_offer(json, offered.offer); });
}

void write_json(JsonWriter& json, const Declined& declined) {
  write_about(json, "declined", declined.game, [&] { write_offer(json, declined.by); });
}

void write_json(JsonWriter& json, const Presence& presence) {
  write_about(json, "presence", presence.game, [&] {
    json.field("side", presence.side);
    json.field("online", presence.online);
    json.field_if_set("grace_ms", presence.grace_ms);
  });
}

void write_json(JsonWriter& json, const Duplicate& duplicate) {
  write_about(json, "duplicate", duplicate.game, [&] { json.field("ply", duplicate.ply); });
}

void write_json(JsonWriter& json, const ClockResumed& resumed) {
  write_about(json, "clock", resumed.game, [&] { json.field("clock", resumed.clock); });
}

void write_json(JsonWriter& json, const RematchStarted& started) {
  write_about(json, "rematch", started.game, [&] { json.field("rematch", started.rematch); });
}

void write_json(JsonWriter& json, const Error& error) {
  write_message(json, "error", [&] {
    json.field("code", error.refusal.code);
    json.field("message", error.refusal.message);
    json.field_if_set("field", error.refusal.field);
    json.field_if_set("retry_ms", error.refusal.retry_ms);
    json.field_if_set("request", error.request);
    json.field_if_set("game", error.game);
    json.field_if_set("tournament", error.tournament);
  });
}

}  // namespace message
}  // namespace inarow
