#include "bots/messages.hpp"

#include <nlohmann/json.hpp>

namespace inarow::bots {
namespace {

using Json = nlohmann::json;

Request request(const std::string& type, Json fields) {
  fields["type"] = type;
  return {type, fields.value("game", ""), fields.dump(-1, ' ', false, Json::error_handler_t::replace)};
}

bool has(const Json& object, const char* field) {
  return object.contains(field) && !object.at(field).is_null();
}

std::string text_in(const Json& object, const char* field) {
  return has(object, field) ? object.at(field).get<std::string>() : "";
}

milliseconds time_in(const Json& object, const char* field) {
  return milliseconds(has(object, field) ? object.at(field).get<std::int64_t>() : 0);
}

Side side_in(const Json& object, const char* field) {
  return text_in(object, field) == "x" ? Side::x : Side::o;
}

Rules rules_in(const Json& message) {
  const auto rule = rule_named(text_in(message, "rule"));
  const Rules rules{message.at("size").get<int>(), message.at("k").get<int>(),
                    rule.value_or(Rule::freestyle)};
  if (!rule || rules.k < 3 || rules.k > rules.size || rules.size > 100) {
    throw std::runtime_error("the server sent game settings that this version doesn't know");
  }
  return rules;
}

std::optional<ClockReading> clock_in(const Json& message) {
  if (!has(message, "clock")) return std::nullopt;
  const Json& clock = message.at("clock");
  return ClockReading{time_in(clock, "x"), time_in(clock, "o"), clock.at("running").get<bool>()};
}

Over over_in(const Json& message) {
  return {text_in(message, "game"), text_in(message, "result"), text_in(message, "reason")};
}

Position position_in(const Json& message) {
  Position position{text_in(message, "game"), Game(rules_in(message)), side_in(message, "you")};
  for (const Json& cell : message.at("moves")) {
    if (position.game.play(position.game.turn(), {cell.at(0).get<int>(), cell.at(1).get<int>()})) {
      throw std::runtime_error("the server sent a game with an illegal move");
    }
  }
  if (const auto reading = clock_in(message)) {
    const Json& time = message.at("time");
    const bool per_move = has(time, "move_ms");
    position.clock =
        Clock{time_in(time, per_move ? "move_ms" : "initial_ms"), time_in(time, "increment_ms"), per_move};
    reading->set(position);
  }
  return position;
}

State state_in(const Json& message) {
  State state{.position = position_in(message), .rematch_of = text_in(message, "rematch_of")};
  const Side opponent = other(state.position.side);
  state.opponent = text_in(message.at("players").at(std::string(name_of(opponent))), "name");
  for (const Json& offer : message.at("offers")) {
    if (text_in(offer, "what") == "draw" && side_in(offer, "side") == opponent) state.draw_offered = true;
  }
  if (text_in(message, "status") == "over") state.over = over_in(message);
  return state;
}

Tournament tournament_in(const Json& message) {
  Tournament tournament{text_in(message, "tournament"), rules_in(message),
                        text_in(message, "status") == "finished"};
  for (const Json& row : message.at("standings")) {
    const std::string state = text_in(row, "state");
    tournament.standings.push_back({text_in(row.at("player"), "id"), row.at("rank").get<int>(),
                                    row.at("points").get<double>(), state == "left" || state == "removed"});
  }
  return tournament;
}

Message message_in(const Json& message) {
  const std::string type = text_in(message, "type");
  const std::string game = text_in(message, "game");
  if (type == "welcome") {
    const Json& player = message.at("player");
    return Welcome{text_in(player, "id"), text_in(player, "name"), text_in(message, "token"),
                   message.at("games").get<std::vector<std::string>>()};
  }
  if (type == "state" && has(message, "you") && text_in(message, "status") != "waiting")
    return state_in(message);
  if (type == "moved") {
    const Cell cell{message.at("row").get<int>(), message.at("col").get<int>()};
    return Moved{game, message.at("ply").get<int>(), cell, clock_in(message)};
  }
  if (type == "over") return over_in(message);
  if (type == "offered" || type == "declined") {
    return Offer{game, text_in(message, "what"), side_in(message, "side"), type == "declined"};
  }
  if (type == "tournament") return tournament_in(message);
  if (type == "error") {
    return Refusal{text_in(message, "code"), text_in(message, "message"), text_in(message, "request"), game,
                   time_in(message, "retry_ms")};
  }
  return Unneeded{};
}

}  // namespace

Request hello(const std::string& name, const std::string& token) {
  Json fields{{"bot", true}};
  if (!name.empty()) fields["name"] = name;
  if (!token.empty()) fields["token"] = token;
  return request("hello", std::move(fields));
}

Request seek(const Rules& rules) {
  return request("seek", {{"size", rules.size}, {"k", rules.k}, {"rule", name_of(rules.rule)}});
}

Request move(const std::string& game, Cell cell, int ply) {
  return request("move", {{"game", game}, {"row", cell.row}, {"col", cell.col}, {"ply", ply}});
}

Request about_game(const std::string& type, const std::string& game, const std::string& what) {
  Json fields{{"game", game}};
  if (!what.empty()) fields["what"] = what;
  return request(type, std::move(fields));
}

Request about_tournament(const std::string& type, const std::string& tournament) {
  return request(type, {{"tournament", tournament}});
}

void ClockReading::set(Position& position) const {
  if (!position.clock) return;
  position.clock->remaining = position.side == Side::x ? x : o;
  position.clock->running = running;
  position.clock->read_at = std::chrono::steady_clock::now();
}

Message decode(std::string_view text) {
  try {
    return message_in(Json::parse(text));
  } catch (const Json::exception& error) {
    throw std::runtime_error(std::string("the server doesn't speak inarow's protocol: ") + error.what());
  }
}

}  // namespace inarow::bots
