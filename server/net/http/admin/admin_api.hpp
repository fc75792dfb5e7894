// The routes /api/admin/ACT: what the server's owner can ask and do.
#pragma once

#include <memory>

#include "server/net/http/admin/admin_gate.hpp"
#include "server/net/http/respond.hpp"
#include "server/play/play.hpp"
#include "server/play/ports/history.hpp"

namespace inarow {

// Copies share one gate.
class AdminApi {
 public:
  AdminApi(const NetPolicy& policy, Play& play, History& history, ReadClock clock)
      : play_(play),
        history_(history),
        clock_(std::move(clock)),
        gate_(std::make_shared<AdminGate>(policy)) {}

  void handle(const HttpRequest& request, const Respond& respond) const;

 private:
  class Call;

  Play& play_;
  History& history_;
  ReadClock clock_;
  std::shared_ptr<AdminGate> gate_;
};

}  // namespace inarow
