#include "server/net/http/api/games.hpp"

#include <limits>

#include "protocol/records/psq.hpp"
#include "server/net/http/api/parameters.hpp"
#include "server/net/http/api/responses.hpp"

namespace inarow {
namespace {

constexpr int default_page_size = 20;

HttpResponse unknown_game() {
  return http_error(404, "unknown_game", "There is no such game. Check its id.");
}

GameQuery read_query(Parameters& parameters) {
  GameQuery query;
  query.status = named<Status>(parameters.choice("status", {"playing", "over"}).value_or(""));
  const auto cursor = parameters.whole<std::int64_t>("cursor", 1, std::numeric_limits<std::int64_t>::max());
  if (cursor) query.cursor = GameNumber{*cursor};
  query.limit = parameters.whole("limit", 1, max_page_size).value_or(default_page_size);
  // What is not an id is nobody's, and nobody has played no games.
  if (const auto player = parameters.text("player")) {
    query.player = parse_id_as<PlayerId>(*player).value_or(PlayerId{});
  }
  return query;
}

HttpResponse page_response(const GamePage& page) {
  return json_response([&](JsonWriter& json) {
    json.field("games", page.games);
    json.field("next", page.next ? std::optional(std::to_string(value_of(*page.next))) : std::nullopt);
  });
}

HttpResponse psq_response(const message::State& state) {
  constexpr int psq_k = 5;
  if (state.settings.rules.k != psq_k) {
    return http_error(409, "not_five", "A .psq record holds only five in a row. Download the JSON instead.");
  }
  const auto name = [&](Side side) { return state.players[side].value_or(message::PlayerCard{}).name; };
  return download("text/plain; charset=utf-8",
                  write_psq(state.settings.rules.size, state.moves, name(Side::x), name(Side::o)),
                  to_string(state.game), ".psq");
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

HttpResponse analysis_response(const std::vector<search::Review>& reviews) {
  std::vector<ReviewedPly> plies;
  plies.reserve(reviews.size());
  for (const search::Review& review : reviews) plies.push_back({plies.size(), review});
  return json_response([&](JsonWriter& json) { json.field("plies", plies); });
}

}  // namespace

void GamesApi::list(const HttpRequest& request, const Respond& respond) const {
  Parameters parameters(request);
  const GameQuery query = read_query(parameters);
  if (parameters.error) return respond(*parameters.error);

  const auto send = [&service = service_, respond](GamePage& page) {
    for (message::State& state : page.games) service.add_live_details(state);
    respond.from_encoder([page = std::move(page)] { return page_response(page); });
  };
  history_.games(query, or_unavailable<GamePage>(respond, send));
}

void GamesApi::get(const HttpRequest& request, const Respond& respond) const {
  find(request, respond, [&service = service_, respond](message::State& state) {
    service.add_live_details(state);
    respond.from_encoder([state = std::move(state)] { return HttpResponse{.body = to_json(state)}; });
  });
}

void GamesApi::psq(const HttpRequest& request, const Respond& respond) const {
  find(request, respond, [respond](message::State& state) {
    respond.from_encoder([state = std::move(state)] { return psq_response(state); });
  });
}

void GamesApi::analysis(const HttpRequest& request, const Respond& respond) const {
  find(request, respond,
       [&analyst = analyst_, address = request.address, respond](const message::State& state) {
         if (state.status != Status::over) {
           return respond(
               http_error(409, "not_over", "Only a finished game is analysed. Ask when it is over."));
         }
         const auto send = [respond](auto& reviews) {
           respond.from_encoder([reviews = std::move(reviews)] { return analysis_response(reviews); });
         };
         respond.step_aside();
         analyst.review(state, address, or_unavailable<std::vector<search::Review>>(respond, send));
       });
}

void GamesApi::find(const HttpRequest& request, const Respond& respond,
                    const std::function<void(message::State&)>& use) const {
  const auto id = parse_id_as<GameId>(request.path_id);
  if (!id) return respond(unknown_game());
  const auto use_if_found = [respond, use](GamePage& page) {
    if (page.games.empty()) return respond(unknown_game());
    use(page.games.front());
  };
  history_.games({.game = id}, or_unavailable<GamePage>(respond, use_if_found));
}

}  // namespace inarow
