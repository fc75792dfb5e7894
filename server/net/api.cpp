#include "server/net/api.hpp"

#include <cmath>
#include <limits>

#include "protocol/records/psq.hpp"
#include "server/net/moment.hpp"
#include "server/net/parameters.hpp"

namespace inarow {
namespace {

constexpr int max_limit = 100;
constexpr int default_games = 20;
constexpr int default_leaders = 50;
constexpr std::int64_t max_number = std::numeric_limits<std::int64_t>::max();

HttpResponse unknown_game() {
  return http_error(404, "unknown_game", "There is no such game. Check its id.");
}

HttpResponse unknown_tournament() {
  return http_error(404, "unknown_tournament", "There is no such tournament. Check its id.");
}

template <class TypedId>
HttpResponse download(std::string content_type, std::string body, TypedId id, std::string_view extension) {
  const std::string disposition =
      fmt::format(R"(attachment; filename="inarow-{}{}")", to_string(id), extension);
  return {200, std::move(content_type), std::move(body), {{"Content-Disposition", disposition}}};
}

// "ID.psq" and "ID/analysis" are an id and a view of it.
std::pair<std::string_view, std::string> split_view(std::string_view route) {
  const std::size_t end = std::min(route.size(), route.find_first_of("./"));
  return {route.substr(0, end), std::string(route.substr(end))};
}

// Answers 503 for the caller when there is no value.
template <class Value, class Use>
Answer<Value> or_unavailable(const Respond& respond, Use use) {
  return [respond, use](std::optional<Value> value) {
    if (value) {
      use(*value);
    } else {
      respond(http_unavailable());
    }
  };
}

HttpResponse psq_of(const message::State& state) {
  constexpr int psq_k = 5;
  if (state.settings.rules.k != psq_k) {
    return http_error(409, "not_five", "A .psq record holds only five in a row. Download the JSON instead.");
  }
  const auto name = [&](Side side) { return state.players[side].value_or(message::PlayerCard{}).name; };
  return download("text/plain; charset=utf-8",
                  write_psq(state.settings.rules.size, state.moves, name(Side::x), name(Side::o)), state.game,
                  ".psq");
}

std::optional<Result> result_of(std::optional<Outcome> value) {
  if (value == Outcome::x) return Result::x;
  if (value == Outcome::o) return Result::o;
  return value == Outcome::draw ? std::optional(Result::draw) : std::nullopt;
}

struct ReviewedPly {
  std::size_t ply = 0;
  const search::Review& review;
};

void write_json(JsonWriter& json, const ReviewedPly& entry) {
  json.object([&] {
    json.field("ply", entry.ply);
    json.field("value", result_of(entry.review.value));
    json.field("best", entry.review.best);
    if (!entry.review.holds.empty()) json.field("holds", entry.review.holds);
  });
}

}  // namespace

void write_json(JsonWriter& json, const Leader& leader) {
  json.object([&] {
    json.field("id", leader.player.id);
    json.field("name", leader.player.name);
    json.field("bot", leader.player.bot);
    json.field("rating", std::lround(leader.rating.value));
    json.field("deviation", std::lround(leader.rating.deviation));
    json.field("games", leader.rating.games);
    json.field("provisional", leader.rating.provisional());
  });
}

void Api::get(std::string_view route, const HttpRequest& request, const Respond& respond) {
  const std::string_view item = route.substr(route.find('/') + 1);
  if (route == "games") return list_games(request, respond);
  if (route == "leaderboard") return leaderboard(request, respond);
  if (route.starts_with("games/")) return game(item, respond);
  if (route.starts_with("tournaments/")) return tournament(item, request, respond);
  respond(http_not_found());
}

void Api::list_games(const HttpRequest& request, const Respond& respond) {
  Parameters parameters(request);
  GameQuery query{
      .status = named<Status>(parameters.choice("status", {"playing", "over"}).value_or("")),
  };
  if (const auto cursor = parameters.whole<std::int64_t>("cursor", 1, max_number))
    query.cursor = GameNumber{*cursor};
  query.limit = parameters.whole("limit", 1, max_limit).value_or(default_games);
  // What is not an id is nobody's, and nobody has played no games.
  if (const auto player = parameters.text("player")) {
    query.player = parse_id_as<PlayerId>(*player).value_or(PlayerId{});
  }
  if (parameters.error) return respond(*parameters.error);

  const auto send = [this, respond](GamePage& page) {
    for (message::State& state : page.games) service_.add_live_details(state, this_moment());
    respond(json_response([&](JsonWriter& json) {
      json.field("games", page.games);
      json.field("next", page.next ? std::optional(std::to_string(value_of(*page.next))) : std::nullopt);
    }));
  };
  history_.games(query, or_unavailable<GamePage>(respond, send));
}

void Api::game(std::string_view route, const Respond& respond) {
  const auto [name, view] = split_view(route);
  if (!view.empty() && view != ".psq" && view != "/analysis") return respond(http_not_found());
  const auto id = parse_id_as<GameId>(name);
  if (!id) return respond(unknown_game());

  const auto send = [this, respond, view = view](GamePage& page) {
    if (page.games.empty()) return respond(unknown_game());
    message::State& state = page.games.front();
    if (view == ".psq") return respond(psq_of(state));
    if (view == "/analysis") return analysis(state, respond);
    service_.add_live_details(state, this_moment());
    respond({.body = to_json(state)});
  };
  history_.games({.game = id}, or_unavailable<GamePage>(respond, send));
}

void Api::analysis(const message::State& state, const Respond& respond) {
  if (state.status != Status::over) {
    return respond(http_error(409, "not_over", "Only a finished game is analysed. Ask when it is over."));
  }
  const auto send = [respond](const std::vector<search::Review>& reviews) {
    std::vector<ReviewedPly> plies;
    plies.reserve(reviews.size());
    for (const search::Review& review : reviews) plies.push_back({plies.size(), review});
    respond(json_response([&](JsonWriter& json) { json.field("plies", plies); }));
  };
  analyst_.review(state, or_unavailable<std::vector<search::Review>>(respond, send));
}

void Api::leaderboard(const HttpRequest& request, const Respond& respond) {
  Parameters parameters(request);
  LeaderboardQuery query{.limit = parameters.whole("limit", 1, max_limit).value_or(default_leaders)};
  Rules& rules = query.rules;
  rules.size = parameters.whole("size", Settings::min_size, Settings::max_size).value_or(rules.size);
  rules.k = parameters.whole("k", Settings::min_size, rules.size).value_or(rules.size);
  rules.rule =
      rule_named(parameters.choice("rule", {"freestyle", "exact"}).value_or("")).value_or(rules.rule);
  if (const auto who = parameters.choice("who", {"humans", "bots"})) query.bots = who == "bots";
  if (parameters.error) return respond(*parameters.error);

  const auto send = [respond](const std::vector<Leader>& leaders) {
    respond(json_response([&](JsonWriter& json) { json.field("players", leaders); }));
  };
  history_.leaderboard(query, or_unavailable<std::vector<Leader>>(respond, send));
}

void Api::tournament(std::string_view route, const HttpRequest& request, const Respond& respond) {
  const auto [name, view] = split_view(route);
  if (!view.empty() && view != ".csv" && view != "/games") return respond(http_not_found());
  const auto id = parse_id_as<TournamentId>(name);
  if (!id) return respond(unknown_tournament());
  if (view == "/games") return results(*id, request, respond);
  if (!service_.storage_works()) return respond(http_unavailable());

  service_.read_tournament(
      *id, [respond, as_csv = !view.empty()](const std::optional<message::Tournament>& found) {
        if (!found) return respond(unknown_tournament());
        if (!as_csv) return respond({.body = to_json(*found)});
        respond(download("text/csv; charset=utf-8", standings_csv(found->standings), found->id, ".csv"));
      });
}

void Api::results(TournamentId id, const HttpRequest& request, const Respond& respond) {
  Parameters parameters(request);
  const std::int64_t after = parameters.whole<std::int64_t>("after", 0, max_number).value_or(0);
  if (parameters.error) return respond(*parameters.error);

  const auto send = [respond](const ResultPage& page) {
    if (!page.found) return respond(unknown_tournament());
    respond(json_response([&](JsonWriter& json) {
      json.field("games", page.games);
      json.field("next", page.next);
    }));
  };
  history_.results(id, after, or_unavailable<ResultPage>(respond, send));
}

}  // namespace inarow
