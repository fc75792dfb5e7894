#include "protocol/request.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <inarow/engine/judge.hpp>

#include "protocol/fields.hpp"
#include "protocol/names.hpp"

namespace inarow {
namespace {

using Body = decltype(Request::body);
using Kind = JsonValue::Kind;

constexpr std::size_t max_player_name = 32;
constexpr std::size_t max_tournament_name = 64;

std::optional<std::string> read_name(Fields& fields, std::size_t max_code_points) {
  const auto given = fields.text("name");
  if (!given) return std::nullopt;
  auto name = clean_name(*given, max_code_points);
  if (!name) {
    fields.refuse("name", fmt::format("have 1 to {} characters, at least one of them visible, and no "
                                      "control or direction-override characters",
                                      max_code_points));
  }
  return name;
}

std::optional<TimeControl> read_time(Fields& fields) {
  constexpr int min_ms = 100;
  constexpr int max_ms = 24 * 60 * 60 * 1000;
  constexpr std::string_view must =
      R"(be null, {"initial_ms":N,"increment_ms":N} or {"move_ms":N}, in whole milliseconds from 100 )"
      "(the increment from 0) to 86400000";
  const JsonValue* object = fields.of_kind("time", Kind::object, must);
  if (object == nullptr) return std::nullopt;

  Fields parts(*object);
  parts.allow_only({"initial_ms", "increment_ms", "move_ms"});
  const auto move_ms = parts.whole("move_ms", min_ms, max_ms);
  const auto initial_ms = parts.whole("initial_ms", min_ms, max_ms);
  const auto increment_ms = parts.whole("increment_ms", 0, max_ms);
  if (!parts.refusal) {
    if (move_ms && !initial_ms && !increment_ms) return TimeControl{*move_ms, 0, true};
    if (initial_ms && !move_ms) return TimeControl{*initial_ms, increment_ms.value_or(0), false};
  }
  fields.refuse("time", must);
  return std::nullopt;
}

Settings read_settings(Fields& fields) {
  Settings settings;
  Rules& rules = settings.rules;
  rules.size = fields.whole("size", Settings::min_size, Settings::max_size).value_or(rules.size);
  rules.k = fields.whole("k", Settings::min_size, rules.size).value_or(rules.size);
  const auto rule = fields.choice("rule", words(name_of(Rule::freestyle), name_of(Rule::exact)));
  rules.rule = static_cast<Rule>(rule.value_or(0));
  settings.time = read_time(fields);
  settings.rated = fields.flag("rated").value_or(false);
  return settings;
}

Body read_seek(Fields& fields) {
  fields.allow_only({"type", "size", "k", "rule", "time", "rated", "against"});
  return request::Seek{read_settings(fields), fields.word<Against>("against").value_or(Against::anyone)};
}

Body read_create(Fields& fields) {
  fields.allow_only({"type", "size", "k", "rule", "time", "rated", "side", "opponent"});
  request::Create create{read_settings(fields)};
  const std::size_t side = fields.choice("side", words("x", "o", "random")).value_or(0);
  if (side < sides.size()) create.side = sides.at(side);
  const auto level_names = words(name_of(levels[0]), name_of(levels[1]), name_of(levels[2]));
  if (const auto level = fields.choice("opponent", level_names)) create.opponent = levels.at(*level);
  return create;
}

std::optional<std::vector<Cell>> read_cells(const JsonValue& list) {
  if (list.kind != Kind::array) return std::nullopt;
  std::vector<Cell> cells;
  for (const JsonValue& pair : list.items) {
    if (pair.kind != Kind::array || pair.items.size() != 2) return std::nullopt;
    const auto row = pair.items[0].whole();
    const auto col = pair.items[1].whole();
    if (!row || !col) return std::nullopt;
    cells.push_back({*row, *col});
  }
  return cells;
}

std::optional<std::string> fault_in_opening(const std::vector<Cell>& moves, const Rules& rules) {
  const Judgement judgement = judge(moves, rules);
  if (judgement.verdict != Verdict::pending) return "ends the game";
  if (!judgement.illegal) return std::nullopt;
  return fmt::format("has its move {} {}", judgement.illegal->number,
                     judgement.illegal->cause == Illegal::off_board ? "off the board" : "on a taken cell");
}

std::vector<std::vector<Cell>> read_openings(Fields& fields, const Rules& rules) {
  constexpr std::string_view must = "be a list of move lists, such as [[[7,7],[7,8]]]";
  std::vector<std::vector<Cell>> openings;
  const JsonValue* list = fields.of_kind("openings", Kind::array, must);
  if (list == nullptr) return openings;
  for (const JsonValue& item : list->items) {
    const auto moves = read_cells(item);
    if (!moves) {
      fields.refuse("openings", must);
    } else if (const auto fault = fault_in_opening(*moves, rules)) {
      fields.refuse("openings", fmt::format("be playable, but opening {} {}", openings.size() + 1, *fault));
    } else {
      openings.push_back(*moves);
    }
  }
  return openings;
}

Body read_tournament_create(Fields& fields) {
  fields.allow_only({"type", "name", "size", "k", "rule", "time", "rated", "games_per_pair", "openings"});
  fields.require({"name"});
  request::CreateTournament create{read_name(fields, max_tournament_name).value_or(""),
                                   read_settings(fields)};
  create.games_per_pair = fields.whole("games_per_pair", 2, max_tournament_games).value_or(2);
  if (create.games_per_pair % 2 != 0) fields.refuse("games_per_pair", "be even, so that sides alternate");
  create.openings = read_openings(fields, create.settings.rules);
  return create;
}

void require_text(Fields& fields, std::string_view name) {
  fields.require({name});
  fields.of_kind(name, Kind::string, "be a string");
}

std::optional<Body> read_on_tournament(std::string_view type, Fields& fields) {
  using Action = request::OnTournament::Action;
  constexpr auto types = words("tournament_enter", "tournament_leave", "tournament_watch",
                               "tournament_unwatch", "tournament_start", "tournament_pause",
                               "tournament_resume", "tournament_cancel", "tournament_remove");
  const auto* found = std::ranges::find(types, type);
  if (found == types.end()) return std::nullopt;
  require_text(fields, "tournament");
  request::OnTournament body{static_cast<Action>(found - types.begin())};
  if (body.action == Action::remove) {
    fields.require({"player"});
    body.player = fields.text("player").value_or("");
  }
  return body;
}

std::optional<Body> read_on_game(std::string_view type, Fields& fields) {
  const auto what = [&] {
    fields.require({"what"});
    return fields.word<Proposal>("what").value_or(Proposal::draw);
  };
  require_text(fields, "game");
  if (type == "move") {
    fields.require({"row", "col"});
    const Cell cell{fields.whole("row").value_or(0), fields.whole("col").value_or(0)};
    return request::Move{cell, fields.whole("ply")};
  }
  if (type == "join") return request::Join{};
  if (type == "cancel") return request::CancelGame{};
  if (type == "watch") return request::Watch{};
  if (type == "unwatch") return request::Unwatch{};
  if (type == "resign") return request::Resign{};
  if (type == "offer") return request::Offer{what()};
  if (type == "decline") return request::Decline{what()};
  return std::nullopt;
}

// Nothing for an unknown type.
std::optional<Body> read_body(std::string_view type, const JsonValue& root, Fields& fields) {
  if (type == "ping") return request::Ping{};
  if (type == "seek") return read_seek(fields);
  if (type == "create") return read_create(fields);
  if (type == "cancel" && root.member("game") == nullptr) return request::CancelSeek{};
  if (type == "hello") {
    return request::Hello{read_name(fields, max_player_name), fields.flag("bot").value_or(false),
                          fields.text("token")};
  }
  if (type == "rename") {
    fields.require({"name"});
    return request::Rename{read_name(fields, max_player_name).value_or("")};
  }
  if (type == "tournament_create") return read_tournament_create(fields);
  return type.starts_with("tournament_") ? read_on_tournament(type, fields) : read_on_game(type, fields);
}

// An over-long string can name nothing, and is not worth sending back.
std::optional<std::string> echo(const JsonValue& root, std::string_view name) {
  constexpr std::size_t max_bytes = 64;
  const JsonValue* value = root.member(name);
  if (value == nullptr || value->kind != Kind::string || value->text.size() > max_bytes) return std::nullopt;
  return value->text;
}

}  // namespace

Request decode_request(std::string_view text) {
  JsonValue root;
  Refused refusal = parse_json_object(text, root);
  Request request{echo(root, "type"), echo(root, "game"), echo(root, "tournament")};
  if (refusal) {
    request.body = std::move(*refusal);
    return request;
  }
  Fields fields(root);
  auto body = request.type ? read_body(*request.type, root, fields) : std::nullopt;
  if (!body) {
    request.body = Refusal{ErrorCode::unknown_type,
                           "Give a `type` such as hello, seek or move; /asyncapi.json lists them all."};
  } else if (fields.refusal) {
    request.body = std::move(*fields.refusal);
  } else {
    request.body = std::move(*body);
  }
  return request;
}

}  // namespace inarow
