#include "server/net/http/api/leaderboard.hpp"

#include <charconv>

#include "server/net/http/api/parameters.hpp"
#include "server/net/http/api/rating_fields.hpp"
#include "server/net/http/api/responses.hpp"

namespace inarow {

// In `Leader`'s own namespace, where `JsonWriter` looks for it.
void write_json(JsonWriter& json, const Leader& leader) {
  json.object([&] {
    json.field("id", leader.player.id);
    json.field("name", leader.player.name);
    json.field("bot", leader.player.bot);
    write_rating_fields(json, leader.rating, leader.rank);
  });
}

namespace {

constexpr int default_leaders = 50;

// Such as "e17_1612.25": established or provisional, the player's number, and the exact rating.
std::string cursor_of(const Place& place) {
  return fmt::format("{}{}_{}", place.provisional ? 'p' : 'e', value_of(place.player), place.rating);
}

std::optional<Place> place_of(std::string_view cursor) {
  const std::size_t gap = cursor.find('_');
  if (gap == std::string_view::npos || gap == 0) return std::nullopt;
  std::int64_t player = 0;
  double rating = 0;
  std::from_chars(cursor.begin() + 1, cursor.begin() + gap, player);
  std::from_chars(cursor.begin() + gap + 1, cursor.end(), rating);
  const Place place{cursor.front() == 'p', rating, PlayerNumber{player}};
  return std::isfinite(rating) && cursor_of(place) == cursor ? std::optional(place) : std::nullopt;
}

LeaderboardQuery read_leaderboard_query(Parameters& parameters) {
  LeaderboardQuery query{.limit = parameters.whole("limit", 1, max_page_size).value_or(default_leaders)};
  query.rules = parameters.rules();
  if (const auto who = parameters.choice("who", {"humans", "bots"})) query.bots = who == "bots";
  if (const auto cursor = parameters.text("cursor")) {
    query.after = place_of(*cursor);
    if (!query.after) parameters.refuse("`cursor` must be the `next` of an earlier answer.");
  }
  query.player = parameters.player();
  return query;
}

HttpResponse page_response(const LeaderPage& page, bool with_player) {
  return json_response([&](JsonWriter& json) {
    json.field("players", page.leaders);
    json.field("next", page.next ? std::optional(cursor_of(*page.next)) : std::nullopt);
    if (with_player) json.field("player", page.player);
  });
}

}  // namespace

void LeaderboardApi::list(const HttpRequest& request, const Respond& respond) const {
  Parameters parameters(request);
  const LeaderboardQuery query = read_leaderboard_query(parameters);
  if (parameters.error) return respond(*parameters.error);

  const auto send = [respond, with_player = query.player.has_value()](LeaderPage& page) {
    respond.from_encoder([page = std::move(page), with_player] { return page_response(page, with_player); });
  };
  history_.leaderboard(query, or_unavailable<LeaderPage>(respond, send));
}

}  // namespace inarow
