// The route /api/players/ID: what a player's page shows.
#pragma once

#include "server/net/http/respond.hpp"
#include "server/play/play.hpp"
#include "server/play/ports/history.hpp"

namespace inarow {

class PlayersApi {
 public:
  PlayersApi(Play& play, History& history) : play_(play), history_(history) {}

  void get(const HttpRequest& request, const Respond& respond) const;

 private:
  Play& play_;
  History& history_;
};

}  // namespace inarow
