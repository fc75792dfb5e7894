// The routes under /api/games: lists of games, and one game as JSON, as a record or analysed.
#pragma once

#include "server/net/http/respond.hpp"
#include "server/play/ports/analyst.hpp"
#include "server/play/ports/history.hpp"
#include "server/play/service.hpp"

namespace inarow {

class GamesApi {
 public:
  GamesApi(Service& service, History& history, Analyst& analyst)
      : service_(service), history_(history), analyst_(analyst) {}

  void list(const HttpRequest& request, const Respond& respond) const;
  void get(const HttpRequest& request, const Respond& respond) const;
  void psq(const HttpRequest& request, const Respond& respond) const;
  void sgf(const HttpRequest& request, const Respond& respond) const;
  void analysis(const HttpRequest& request, const Respond& respond) const;

 private:
  // Gives the game in the path to `use`, which responds. If it cannot be had, responds with why.
  void find(const HttpRequest& request, const Respond& respond,
            const std::function<void(message::State&)>& use) const;

  Service& service_;
  History& history_;
  Analyst& analyst_;
};

}  // namespace inarow
