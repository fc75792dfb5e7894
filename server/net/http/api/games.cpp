#include "server/net/http/api/games.hpp"

#include <limits>

#include "server/net/http/api/analyses.hpp"
#include "server/net/http/api/live_details.hpp"
#include "server/net/http/api/parameters.hpp"
#include "server/net/http/api/record_downloads.hpp"

namespace inarow {
namespace {

constexpr int default_page_size = 20;

HttpResponse unknown_game() {
  return http_error(404, "unknown_game", "There is no such game. Check its id.");
}

bool asks_for_live_games(const Parameters& parameters) { return parameters.text("status") == "live"; }

std::optional<PlayerResult> read_result(Parameters& parameters) {
  const auto result = parameters.choice("result", {"won", "lost", "drawn"});
  if (!result) return std::nullopt;
  if (result == "drawn") return PlayerResult::drew;
  return result == "won" ? PlayerResult::won : PlayerResult::lost;
}

GameQuery read_query(Parameters& parameters) {
  GameQuery query;
  if (const auto status = parameters.choice("status", {"playing", "over", "live"})) {
    query.status = status == "over" ? Status::over : Status::playing;
  }
  if (parameters.choice("order", {"started", "ended"}) == "ended") query.order = GameOrder::ended;
  const auto cursor = parameters.whole<std::int64_t>("cursor", 1, std::numeric_limits<std::int64_t>::max());
  if (cursor) query.cursor = GameNumber{*cursor};
  query.limit = parameters.whole("limit", 1, max_page_size).value_or(default_page_size);
  query.player = parameters.player();
  query.variant = parameters.rules_if_given();
  query.rated = parameters.flag("rated");
  query.result = read_result(parameters);
  if (query.result && !query.player) parameters.refuse("`result` must go with `player`.");
  const bool is_narrowed =
      query.player || query.variant || query.rated || query.cursor || query.order == GameOrder::ended;
  if (asks_for_live_games(parameters) && is_narrowed)
    parameters.refuse("`status=live` must go with `limit` alone.");
  return query;
}

HttpResponse page_response(const GamePage& page) {
  return json_response([&](JsonWriter& json) {
    json.field("games", page.games);
    json.field("next", page.next ? std::optional(std::to_string(value_of(*page.next))) : std::nullopt);
  });
}

}  // namespace

void GamesApi::list(const HttpRequest& request, const Respond& respond) const {
  Parameters parameters(request);
  const GameQuery query = read_query(parameters);
  if (parameters.error) return respond(*parameters.error);
  if (!asks_for_live_games(parameters)) return send_page(query, respond);

  const auto send_picked = [api = *this, query, respond](Findings& live) {
    if (live.live_games.empty()) return respond(page_response({}));
    GameQuery picked = query;
    picked.among = std::move(live.live_games);
    api.send_page(picked, respond);
  };
  play_.ask(LiveQuestion{.live_games = static_cast<std::size_t>(query.limit)},
            or_unavailable<Findings>(respond, send_picked));
}

void GamesApi::send_page(const GameQuery& query, const Respond& respond) const {
  const auto send = [&play = play_, respond](GamePage& page) {
    respond_with_live_details(play, std::move(page.games), respond, [next = page.next](States games) {
      return page_response({std::move(games), next});
    });
  };
  history_.games(query, or_unavailable<GamePage>(respond, send));
}

void GamesApi::get(const HttpRequest& request, const Respond& respond) const {
  find(request, respond, [&play = play_, respond](message::State& state) {
    respond_with_live_details(play, {std::move(state)}, respond, [](const States& games) {
      return HttpResponse{.body = to_json(games.front())};
    });
  });
}

void GamesApi::psq(const HttpRequest& request, const Respond& respond) const {
  find(request, respond, [respond](message::State& state) {
    respond.from_encoder([state = std::move(state)] { return psq_response(state, to_string(state.game)); });
  });
}

void GamesApi::sgf(const HttpRequest& request, const Respond& respond) const {
  find(request, respond, [respond](message::State& state) {
    respond.from_encoder([state = std::move(state)] { return sgf_response(state, to_string(state.game)); });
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
           respond.from_encoder([reviews = std::move(reviews)] { return review_response(reviews); });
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
