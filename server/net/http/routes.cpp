#include "server/net/http/routes.hpp"

#include "server/net/http/admin/admin_api.hpp"
#include "server/net/http/api/games.hpp"
#include "server/net/http/api/identity.hpp"
#include "server/net/http/api/leaderboard.hpp"
#include "server/net/http/api/players.hpp"
#include "server/net/http/api/positions.hpp"
#include "server/net/http/api/qr.hpp"
#include "server/net/http/api/tournaments.hpp"
#include "server/net/http/assets.hpp"
#include "server/net/http/monitoring.hpp"

namespace inarow {
namespace {

// A real handshake never gets as far as the routes.
void upgrade_required(const HttpRequest& /*request*/, const Respond& respond) {
  HttpResponse response = http_error(426, "upgrade_required", "Connect here with a WebSocket client.");
  response.headers["Upgrade"] = "websocket";
  respond(response);
}

void not_found(const HttpRequest& /*request*/, const Respond& respond) { respond(http_not_found()); }

}  // namespace

std::vector<Route> make_routes(Play& play, History& history, Analyst& analyst, Metrics& metrics,
                               const NetPolicy& policy, const ReadClock& clock) {
  using std::bind_front;
  const GamesApi games(play, history, analyst);
  const LeaderboardApi leaderboard(history);
  const PlayersApi players(play, history);
  const TournamentsApi tournaments(play, history);
  const Monitoring monitoring(play, metrics);
  const AdminApi admin(policy, play, history, clock);
  const Assets assets(policy.web_root);
  return {
      {"GET", "/api/games", bind_front(&GamesApi::list, games)},
      {"GET", "/api/games/{id}", bind_front(&GamesApi::get, games)},
      {"GET", "/api/games/{id}.psq", bind_front(&GamesApi::psq, games)},
      {"GET", "/api/games/{id}.sgf", bind_front(&GamesApi::sgf, games)},
      {"GET", "/api/games/{id}/analysis", bind_front(&GamesApi::analysis, games)},
      {"POST", "/api/analysis", bind_front(analyse_position, std::ref(analyst)), max_position_bytes},
      {"POST", "/api/position", judge_position, max_position_bytes},
      {"POST", "/api/position.psq", position_as_psq, max_position_bytes},
      {"POST", "/api/position.sgf", position_as_sgf, max_position_bytes},
      {"POST", "/api/import", import_record, max_import_bytes},
      {"GET", "/api/leaderboard", bind_front(&LeaderboardApi::list, leaderboard)},
      {"GET", "/api/players/{id}", bind_front(&PlayersApi::get, players)},
      {"GET", "/api/identity/token", recall_token},
      {"PUT", "/api/identity/token", keep_token},
      {"GET", "/api/tournaments/{id}", bind_front(&TournamentsApi::get, tournaments)},
      {"GET", "/api/tournaments/{id}.csv", bind_front(&TournamentsApi::csv, tournaments)},
      {"GET", "/api/tournaments/{id}.ndjson", bind_front(&TournamentsApi::ndjson, tournaments)},
      {"GET", "/api/tournaments/{id}/games", bind_front(&TournamentsApi::games, tournaments)},
      {"GET", "/api/qr", qr_of_query},
      {"POST", "/api/qr", qr_of_body},
      {"POST", "/api/admin/{id}", bind_front(&AdminApi::handle, admin)},
      {"POST", "/api/admin/*", not_found},
      {"GET", "/api/*", not_found},
      {"GET", "/healthz", bind_front(&Monitoring::health, monitoring)},
      {"GET", "/readyz", bind_front(&Monitoring::readiness, monitoring)},
      {"GET", "/metrics", bind_front(&Monitoring::metrics, monitoring)},
      {"GET", "/ws", upgrade_required},
      {"GET", "/*", bind_front(&Assets::get, assets)},
  };
}

}  // namespace inarow
