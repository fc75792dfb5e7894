#include "server/net/http/api/tournaments.hpp"

#include <limits>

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
  show(request, respond,
       [](const TournamentDescription& description) { return HttpResponse{.body = description.json}; });
}

void TournamentsApi::csv(const HttpRequest& request, const Respond& respond) const {
  show(request, respond, [](const TournamentDescription& description) {
    const message::Tournament& tournament = description.message;
    return download("text/csv; charset=utf-8", standings_csv(tournament.standings), to_string(tournament.id),
                    ".csv");
  });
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
    for (message::State& game : page.games) api.service_.add_live_details(game);
    respond.from_encoder([api, id, page = std::move(page)] {
      HttpResponse piece = download("application/x-ndjson", "", to_string(id), ".ndjson");
      for (const message::State& game : page.games) piece.body.append(to_json(game)).append("\n");
      if (page.next) piece.rest = std::bind_front(&TournamentsApi::export_after, api, id, *page.next);
      return piece;
    });
  };
  history_.export_games(id, after, or_unavailable<ExportPage>(respond, send));
}

void TournamentsApi::show(const HttpRequest& request, const Respond& respond, Render render) const {
  const auto id = parse_id_as<TournamentId>(request.path_id);
  if (!id) return respond(unknown_tournament());
  if (!service_.storage_works()) return respond(http_unavailable());
  // The answer comes from inside a call of the `Service`, so it must not make another.
  service_.read_tournament(*id, [respond, render](const TournamentReading& reading) {
    if (reading.failed) return respond(http_unavailable());
    if (!reading.description) return respond(unknown_tournament());
    respond.from_encoder([render, description = reading.description] { return render(*description); });
  });
}

}  // namespace inarow
