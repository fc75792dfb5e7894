// The route /api/players/ID: what a player's page shows.
#pragma once

#include "server/net/http/respond.hpp"
#include "server/play/ports/history.hpp"
#include "server/play/service.hpp"

namespace inarow {

class PlayersApi {
 public:
  PlayersApi(const Service& service, History& history) : service_(service), history_(history) {}

  void get(const HttpRequest& request, const Respond& respond) const;

 private:
  const Service& service_;
  History& history_;
};

}  // namespace inarow
