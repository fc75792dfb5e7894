// The routes under /api/games: lists of games, and one game as JSON, as a record or analysed.
#pragma once

#include "server/net/http/respond.hpp"
#include "server/play/play.hpp"
#include "server/play/ports/analyst.hpp"
#include "server/play/ports/history.hpp"

namespace inarow {

class GamesApi {
 public:
  GamesApi(Play& play, History& history, Analyst& analyst)
      : play_(play), history_(history), analyst_(analyst) {}

  void list(const HttpRequest& request, const Respond& respond) const;
  void get(const HttpRequest& request, const Respond& respond) const;
  void psq(const HttpRequest& request, const Respond& respond) const;
  void sgf(const HttpRequest& request, const Respond& respond) const;
  void analysis(const HttpRequest& request, const Respond& respond) const;

 private:
  void send_page(const GameQuery& query, const Respond& respond) const;
  // Gives the game in the path to `use`, which responds. If it cannot be had, responds with why.
  void find(const HttpRequest& request, const Respond& respond,
            const std::function<void(message::State&)>& use) const;

  Play& play_;
  History& history_;
  Analyst& analyst_;
};

}  // namespace inarow
