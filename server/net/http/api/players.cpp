#include "server/net/http/api/players.hpp"

#include "server/net/http/api/rating_fields.hpp"
#include "server/net/http/api/responses.hpp"

namespace inarow {

// In `RankedRating`'s own namespace, where `JsonWriter` looks for it.
void write_json(JsonWriter& json, const RankedRating& ranked) {
  json.object([&] {
    write_fields(json, ranked.variant);
    write_rating_fields(json, ranked.rating, ranked.rank);
  });
}

namespace {

HttpResponse unknown_player() {
  return http_error(404, "unknown_player", "There is no such player. Check their id.");
}

HttpResponse profile_response(const Profile& profile) {
  return json_response([&](JsonWriter& json) {
    write_fields(json, profile.player);
    json.field("challenges", profile.takes_challenges);
    if (profile.banned) json.field("banned", true);
    json.key("results");
    json.object([&] {
      json.field("won", profile.results.won);
      json.field("lost", profile.results.lost);
      json.field("drawn", profile.results.drawn);
    });
    json.field("ratings", profile.ratings);
  });
}

}  // namespace

void PlayersApi::get(const HttpRequest& request, const Respond& respond) const {
  const auto id = parse_id_as<PlayerId>(request.path_id);
  if (!id) return respond(unknown_player());
  const auto send = [&play = play_, respond](const Profile& profile) {
    if (!profile.found) return respond(unknown_player());
    const auto send_with_presence = [respond, profile](const Findings& live) {
      Profile present = profile;
      present.player.online = live.players.at(0).online;
      respond(profile_response(present));
    };
    play.ask(LiveQuestion{.players = {profile.player.id.number}},
             or_unavailable<Findings>(respond, send_with_presence));
  };
  history_.profile(*id, or_unavailable<Profile>(respond, send));
}

}  // namespace inarow
