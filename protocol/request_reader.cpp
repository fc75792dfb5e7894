// Reads a request from its field list, and refuses the first field that is missing, mistyped or out of range.
#include <fmt/core.h>

#include <concepts>

#include "protocol/given_rules.hpp"
#include "protocol/illegal_moves.hpp"
#include "protocol/json/checked_fields.hpp"
#include "protocol/json/for_each_field.hpp"
#include "protocol/names.hpp"
#include "protocol/request.hpp"
#include "protocol/time_fields.hpp"
#include "protocol/time_limits.hpp"

namespace inarow {
namespace {

using Action = request::OnTournament::Action;
using Body = decltype(Request::body);
using Kind = JsonValue::Kind;

constexpr std::size_t max_tournament_name = 64;

// Chooses the `read_member` overload for a member that has more rules than its type.
template <auto Pointer>
struct Member {};

template <class Value>
std::optional<Value> read_value(CheckedFields& fields, std::string_view key) {
  if constexpr (std::same_as<Value, bool>) {
    return fields.flag(key);
  } else if constexpr (std::integral<Value>) {
    return fields.whole(key);
  } else if constexpr (std::is_enum_v<Value>) {
    return fields.word<Value>(key);
  } else {
    return fields.text(key);
  }
}

// A member with no overload of its own takes any value of its type, and keeps its default if none is given.
template <auto Pointer, class Struct>
void read_member(Member<Pointer> /*member*/, CheckedFields& fields, std::string_view key, Struct& owner) {
  using Value = typename WithoutOptional<std::remove_reference_t<decltype(owner.*Pointer)>>::type;
  if (auto value = read_value<Value>(fields, key)) owner.*Pointer = std::move(*value);
}

void read_fields(CheckedFields& fields, Rules& rules);

template <class Struct>
void read_fields(CheckedFields& fields, Struct& owner) {
  for_each_field<Struct>([&]<class Entry>(Entry /*field*/) {
    if constexpr (Entry::is(form::Kind::flat)) {
      read_fields(fields, owner.*Entry::pointer);
    } else if constexpr (Entry::is_stored) {
      read_member(Member<Entry::pointer>{}, fields, Entry::key, owner);
    }
  });
}

std::optional<std::string> read_name(CheckedFields& fields, std::string_view key,
                                     std::size_t max_code_points) {
  const auto given = fields.text(key);
  if (!given) return std::nullopt;
  auto name = clean_name(*given, max_code_points);
  if (!name) fields.refuse(key, name_rule(max_code_points));
  return name;
}

void read_member(Member<&request::Hello::name>, CheckedFields& fields, std::string_view key,
                 request::Hello& hello) {
  hello.name = read_name(fields, key, max_player_name);
}

void read_member(Member<&request::Rename::name>, CheckedFields& fields, std::string_view key,
                 request::Rename& rename) {
  rename.name = read_name(fields, key, max_player_name).value_or("");
}

void read_fields(CheckedFields& fields, Rules& rules) {
  GivenRules given;
  read_fields(fields, given);
  if (const auto error = given.error()) return fields.refuse(error->field, error->must);
  rules = given.rules();
}

bool is_valid(const TimeFields& time) {
  if (time.move_ms && (time.initial_ms || time.increment_ms)) return false;
  const TimeControl control = time_control_of(time);
  return control.initial_ms >= min_time_ms && control.initial_ms <= max_time_ms &&
         control.increment_ms >= 0 && control.increment_ms <= max_time_ms;
}

void read_member(Member<&Settings::time>, CheckedFields& fields, std::string_view key, Settings& settings) {
  constexpr std::string_view must =
      R"(be null, {"initial_ms":N,"increment_ms":N} or {"move_ms":N}, in whole milliseconds from 100 )"
      "(the increment from 0) to 86400000";
  const JsonValue* object = fields.of_kind(key, Kind::object, must);
  if (object == nullptr) return;
  CheckedFields parts(*object);
  parts.allow_only(keys_of<TimeFields>());
  TimeFields time;
  read_fields(parts, time);
  if (parts.refusal || !is_valid(time)) return fields.refuse(key, must);
  settings.time = time_control_of(time);
}

void read_member(Member<&request::Create::side>, CheckedFields& fields, std::string_view key,
                 request::Create& create) {
  const std::string_view random = find_form<request::Create>(key, form::Kind::word_if_unset)->word;
  const std::size_t side = fields.choice(key, words(name_of(Side::x), name_of(Side::o), random)).value_or(0);
  if (side < sides.size()) create.side = sides.at(side);
}

void read_member(Member<&request::Create::invite>, CheckedFields& fields, std::string_view key,
                 request::Create& create) {
  create.invite = fields.text(key);
  if (create.invite && create.opponent) fields.refuse(key, "not go with `opponent`");
}

void read_member(Member<&request::Offer::what>, CheckedFields& fields, std::string_view key,
                 request::Offer& offer) {
  // A challenge is made with `create`.
  const auto what = fields.choice(
      key, words(name_of(Proposal::draw), name_of(Proposal::rematch), name_of(Proposal::takeback)));
  if (what) offer.what = static_cast<Proposal>(*what);
}

void read_member(Member<&request::CreateTournament::name>, CheckedFields& fields, std::string_view key,
                 request::CreateTournament& create) {
  create.name = read_name(fields, key, max_tournament_name).value_or("");
}

void read_member(Member<&request::CreateTournament::games_per_pair>, CheckedFields& fields,
                 std::string_view key, request::CreateTournament& create) {
  const int games =
      fields.whole(key, 1, max_tournament_games).value_or(create.format == Format::swiss ? 1 : 2);
  if (games > 1 && games % 2 != 0) fields.refuse(key, "be 1, or even so that sides alternate");
  create.games_per_pair = games;
}

void read_member(Member<&request::CreateTournament::rounds>, CheckedFields& fields, std::string_view key,
                 request::CreateTournament& create) {
  constexpr int default_rounds = 5;
  const auto rounds = fields.whole(key, 1, max_tournament_rounds);
  if (create.format == Format::swiss) {
    create.rounds = rounds.value_or(default_rounds);
  } else if (rounds) {
    fields.refuse(key, R"(go with "format":"swiss")");
  }
}

void read_member(Member<&request::CreateTournament::auto_rounds>, CheckedFields& fields, std::string_view key,
                 request::CreateTournament& create) {
  create.auto_rounds = fields.flag(key).value_or(true);
  if (!create.auto_rounds && create.format != Format::swiss)
    fields.refuse(key, R"(go with "format":"swiss")");
}

void read_member(Member<&request::CreateTournament::first_move_ms>, CheckedFields& fields,
                 std::string_view key, request::CreateTournament& create) {
  create.first_move_ms = fields.whole(key, min_time_ms, max_time_ms);
}

void read_member(Member<&request::CreateTournament::roster>, CheckedFields& fields, std::string_view key,
                 request::CreateTournament& create) {
  const std::string must = fmt::format("be a list of 1 to {} names", max_tournament_entrants);
  const JsonValue* list = fields.of_kind(key, Kind::array, must);
  if (list == nullptr) return;
  if (list->items.empty() || list->items.size() > max_tournament_entrants) return fields.refuse(key, must);
  for (const JsonValue& item : list->items) {
    auto name = item.kind == Kind::string ? clean_name(item.text, max_player_name) : std::nullopt;
    if (!name) {
      return fields.refuse(key, fmt::format("hold names, but number {} must {}", create.roster.size() + 1,
                                            name_rule(max_player_name)));
    }
    create.roster.push_back(std::move(*name));
  }
}

void read_member(Member<&request::ListTournaments::cursor>, CheckedFields& fields, std::string_view key,
                 request::ListTournaments& list) {
  const auto given = fields.text(key);
  if (!given) return;
  list.cursor = parse_id_as<TournamentId>(*given);
  if (!list.cursor) fields.refuse(key, "be the `next` of an earlier answer");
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

std::optional<std::string> error_in_opening(const std::vector<Cell>& moves, const Rules& rules) {
  if (rules.opening_rule && std::ssize(moves) > Swap2::marks_at_first_choice) {
    return "has more than the three marks that swap2 begins with";
  }
  Game game(rules);
  const auto fault = play_all(game, moves);
  if (game.outcome() != Outcome::pending) return "ends the game";
  return fault ? std::optional("has its " + *fault) : std::nullopt;
}

void read_member(Member<&request::CreateTournament::openings>, CheckedFields& fields, std::string_view key,
                 request::CreateTournament& create) {
  constexpr std::string_view must = "be a list of move lists, such as [[[7,7],[7,8]]]";
  const JsonValue* list = fields.of_kind(key, Kind::array, must);
  if (list == nullptr) return;
  for (const JsonValue& item : list->items) {
    const auto moves = read_cells(item);
    if (!moves) return fields.refuse(key, must);
    if (const auto error = error_in_opening(*moves, create.settings.rules)) {
      return fields.refuse(key,
                           fmt::format("be playable, but opening {} {}", create.openings.size() + 1, *error));
    }
    create.openings.push_back(*moves);
  }
}

std::optional<std::vector<Cell>> read_moves(CheckedFields& fields, std::string_view key) {
  constexpr std::string_view must = "be a list of cells, such as [[7,7],[7,8]]";
  const JsonValue* list = fields.of_kind(key, Kind::array, must);
  if (list == nullptr) return std::nullopt;
  auto moves = read_cells(*list);
  if (!moves) fields.refuse(key, must);
  return moves;
}

void read_member(Member<&request::Create::moves>, CheckedFields& fields, std::string_view key,
                 request::Create& create) {
  auto moves = read_moves(fields, key);
  if (!moves || moves->empty()) return;
  if (create.settings.rated) return fields.refuse(key, "not go with a rated game");
  if (const auto error = error_in_opening(*moves, create.settings.rules)) {
    return fields.refuse(key, "be playable, but " + *error);
  }
  create.moves = std::move(*moves);
}

void read_member(Member<&PositionRequest::moves>, CheckedFields& fields, std::string_view key,
                 PositionRequest& position) {
  auto moves = read_moves(fields, key);
  if (!moves) return;
  Game game(position.settings.rules);
  if (const auto fault = play_all(game, *moves))
    return fields.refuse(key, "be playable, but has its " + *fault);
  position.moves = std::move(*moves);
}

void read_member(Member<&request::OnTournament::player>, CheckedFields& fields, std::string_view key,
                 request::OnTournament& on_tournament) {
  if (on_tournament.action != Action::remove && on_tournament.action != Action::rename) return;
  fields.require(key);
  on_tournament.player = fields.text(key).value_or("");
}

void read_member(Member<&request::OnTournament::name>, CheckedFields& fields, std::string_view key,
                 request::OnTournament& on_tournament) {
  if (on_tournament.action != Action::rename && on_tournament.action != Action::new_code) return;
  if (on_tournament.action == Action::rename) fields.require(key);
  on_tournament.name = read_name(fields, key, max_player_name);
}

void read_member(Member<&request::OnTournament::code>, CheckedFields& fields, std::string_view key,
                 request::OnTournament& on_tournament) {
  if (on_tournament.action == Action::enter) on_tournament.code = fields.text(key);
}

template <class Struct>
void read_request(CheckedFields& fields, Struct& request) {
  // Beside settings, a misspelt field would start the wrong game.
  if constexpr (requires { request.settings; }) fields.allow_only(keys_of<Struct>());
  for_each_field<Struct>([&]<class Entry>(Entry /*field*/) {
    if constexpr (Entry::is(form::Kind::required)) fields.require(Entry::key);
  });
  read_fields(fields, request);
}

template <class Struct>
concept HasOneType = requires { std::string_view(Struct::type); };

// Reads the alternative that has this type. False if none has.
template <class... Alternative>
bool read_alternative(std::string_view type, CheckedFields& fields, std::variant<Alternative...>& body) {
  const auto read_if_named = [&]<class Struct>(std::type_identity<Struct> /*alternative*/) {
    if constexpr (HasOneType<Struct>) {
      if (type == Struct::type) {
        read_request(fields, body.template emplace<Struct>());
        return true;
      }
    }
    return false;
  };
  return (read_if_named(std::type_identity<Alternative>{}) || ...);
}

void require_text(CheckedFields& fields, std::string_view key) {
  fields.require(key);
  fields.of_kind(key, Kind::string, "be a string");
}

// False for an unknown type.
bool read_body(std::string_view type, const JsonValue& root, CheckedFields& fields, Body& body) {
  // Two requests share this type, and only one of them names a game.
  const bool cancels_game = type == request::CancelGame::type && root.member("game") != nullptr;
  if (!cancels_game && read_alternative(type, fields, body)) return true;
  if (type.starts_with("tournament_")) {
    const auto action = named<Action>(type);
    if (!action) return false;
    require_text(fields, "tournament");
    read_request(fields, body.emplace<request::OnTournament>(request::OnTournament{*action}));
    return true;
  }
  require_text(fields, "game");
  return read_alternative(type, fields, body.emplace<request::OnGame>());
}

// An over-long string can name nothing, and is not worth sending back.
std::optional<std::string> echo(const JsonValue& root, std::string_view name) {
  constexpr std::size_t max_bytes = 64;
  const JsonValue* value = root.member(name);
  if (value == nullptr || value->kind != Kind::string || value->text.size() > max_bytes) return std::nullopt;
  return value->text;
}

void drop_member(JsonValue& object, std::string_view key) {
  std::erase_if(object.items, [key](const JsonValue& item) { return item.key == key; });
}

}  // namespace

Request decode_request(std::string_view text) {
  JsonValue root;
  Refused refusal = parse_json_object(text, root);
  Request request{echo(root, "type"), echo(root, "game"), echo(root, "tournament")};
  // So that a client can still seek again by sending back the fields of its `seeking`.
  if (request.type == request::Seek::type) drop_member(root, "seek");
  CheckedFields fields(root);
  if (refusal) {
    request.body = std::move(*refusal);
  } else if (!request.type || !read_body(*request.type, root, fields, request.body)) {
    request.body = Refusal{ErrorCode::unknown_type,
                           "Give a `type` such as hello, seek or move; /asyncapi.json lists them all."};
  } else if (fields.refusal) {
    request.body = std::move(*fields.refusal);
  }
  return request;
}

std::variant<PositionRequest, Refusal> decode_position(std::string_view text) {
  JsonValue root;
  if (Refused refusal = parse_json_object(text, root)) return std::move(*refusal);
  // So that what an import answers can be posted as it is.
  drop_member(root, "foul");
  CheckedFields fields(root);
  PositionRequest position;
  read_request(fields, position);
  if (fields.refusal) return std::move(*fields.refusal);
  return position;
}

}  // namespace inarow
