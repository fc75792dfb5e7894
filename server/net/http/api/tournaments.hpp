// The routes under /api/tournaments: one tournament as JSON, its standings as CSV, and its games in brief or
// in full.
#pragma once

#include "server/net/http/respond.hpp"
#include "server/play/play.hpp"
#include "server/play/ports/history.hpp"

namespace inarow {

class TournamentsApi {
 public:
  TournamentsApi(Play& play, History& history) : play_(play), history_(history) {}

  void get(const HttpRequest& request, const Respond& respond) const;
  void csv(const HttpRequest& request, const Respond& respond) const;
  void games(const HttpRequest& request, const Respond& respond) const;
  void ndjson(const HttpRequest& request, const Respond& respond) const;

 private:
  // Responds with the tournament in the path, or with why it cannot be had.
  void show(const HttpRequest& request, const Respond& respond, bool as_csv) const;

  // Responds with one page of games, and with how to get the rest.
  void export_after(TournamentId id, std::int64_t after, const Respond& respond) const;

  Play& play_;
  History& history_;
};

}  // namespace inarow
