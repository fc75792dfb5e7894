#include "server/net/http/api/tournaments.hpp"

#include <limits>

#include "server/net/http/api/live_details.hpp"
#include "server/net/http/api/parameters.hpp"
#include "server/net/http/api/responses.hpp"

namespace inarow {
namespace {

HttpResponse unknown_tournament() {
  return http_error(404, "unknown_tournament", "There is no such tournament. Check its id.");
}

HttpResponse page_response(const ResultPage& page) {
  return json_response([&](JsonWriter& json) {
    json.field("games", page.games);
    json.field("next", page.next);
  });
}

}  // namespace

void TournamentsApi::get(const HttpRequest& request, const Respond& respond) const {
  show(request, respond, false);
}

void TournamentsApi::csv(const HttpRequest& request, const Respond& respond) const {
  show(request, respond, true);
}

void TournamentsApi::games(const HttpRequest& request, const Respond& respond) const {
  const auto id = parse_id_as<TournamentId>(request.path_id);
  if (!id) return respond(unknown_tournament());
  Parameters parameters(request);
  const auto after = parameters.whole<std::int64_t>("after", 0, std::numeric_limits<std::int64_t>::max());
  if (parameters.error) return respond(*parameters.error);

  const auto send = [respond](ResultPage& page) {
    if (!page.found) return respond(unknown_tournament());
    respond.from_encoder([page = std::move(page)] { return page_response(page); });
  };
  history_.results(*id, after.value_or(0), or_unavailable<ResultPage>(respond, send));
}

void TournamentsApi::ndjson(const HttpRequest& request, const Respond& respond) const {
  const auto id = parse_id_as<TournamentId>(request.path_id);
  if (!id) return respond(unknown_tournament());
  export_after(*id, 0, respond);
}

void TournamentsApi::export_after(TournamentId id, std::int64_t after, const Respond& respond) const {
  const auto send = [api = *this, id, respond](ExportPage& page) {
    if (!page.found) return respond(unknown_tournament());
    const auto make_piece = [api, id, next = page.next](const States& games) {
      HttpResponse piece = download("application/x-ndjson", "", to_string(id), ".ndjson");
      for (const message::State& game : games) piece.body.append(to_json(game)).append("\n");
      if (next) piece.rest = std::bind_front(&TournamentsApi::export_after, api, id, *next);
      return piece;
    };
    respond_with_live_details(api.play_, std::move(page.games), respond, make_piece);
  };
  history_.export_games(id, after, or_unavailable<ExportPage>(respond, send));
}

void TournamentsApi::show(const HttpRequest& request, const Respond& respond, bool as_csv) const {
  const auto id = parse_id_as<TournamentId>(request.path_id);
  if (!id) return respond(unknown_tournament());
  const auto send = [respond, name = to_string(*id), as_csv](Findings& found) {
    if (!found.tournament) return respond(unknown_tournament());
    if (!as_csv) return respond({.body = std::move(*found.tournament)});
    respond(download("text/csv; charset=utf-8", std::move(*found.tournament), name, ".csv"));
  };
  play_.ask(TournamentQuestion{*id, as_csv}, or_unavailable<Findings>(respond, send));
}

}  // namespace inarow
