#include "server/net/http/api/leaderboard.hpp"

#include <cmath>

#include "server/net/http/api/parameters.hpp"
#include "server/net/http/api/responses.hpp"

namespace inarow {
namespace {

constexpr int default_page_size = 50;

LeaderboardQuery read_query(Parameters& parameters) {
  LeaderboardQuery query{.limit = parameters.whole("limit", 1, max_page_size).value_or(default_page_size)};
  query.rules = parameters.rules();
  if (const auto who = parameters.choice("who", {"humans", "bots"})) query.bots = who == "bots";
  return query;
}

}  // namespace

// In `Leader`'s own namespace, where `JsonWriter` looks for it.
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

void LeaderboardApi::list(const HttpRequest& request, const Respond& respond) const {
  Parameters parameters(request);
  const LeaderboardQuery query = read_query(parameters);
  if (parameters.error) return respond(*parameters.error);

  const auto send = [respond](std::vector<Leader>& leaders) {
    respond.from_encoder([leaders = std::move(leaders)] {
      return json_response([&](JsonWriter& json) { json.field("players", leaders); });
    });
  };
  history_.leaderboard(query, or_unavailable<std::vector<Leader>>(respond, send));
}

}  // namespace inarow
