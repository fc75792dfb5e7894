// The routes under /api/ that tell of games, ratings and tournaments.
#pragma once

#include "server/net/http.hpp"
#include "server/play/ports/analyst.hpp"
#include "server/play/ports/history.hpp"
#include "server/play/service.hpp"

namespace inarow {

class Api {
 public:
  Api(Service& service, History& history, Analyst& analyst)
      : service_(service), history_(history), analyst_(analyst) {}

  // `route` is the path after "/api/".
  void get(std::string_view route, const HttpRequest& request, const Respond& respond);

 private:
  void list_games(const HttpRequest& request, const Respond& respond);
  void game(std::string_view route, const Respond& respond);
  void analysis(const message::State& state, const Respond& respond);
  void leaderboard(const HttpRequest& request, const Respond& respond);
  void tournament(std::string_view route, const HttpRequest& request, const Respond& respond);
  void results(TournamentId id, const HttpRequest& request, const Respond& respond);

  Service& service_;
  History& history_;
  Analyst& analyst_;
};

}  // namespace inarow
