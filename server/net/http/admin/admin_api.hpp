// The routes /api/admin/ACT: what the server's owner can ask and do.
#pragma once

#include <memory>

#include "server/net/http/admin/admin_gate.hpp"
#include "server/net/http/respond.hpp"
#include "server/play/ports/history.hpp"
#include "server/play/service.hpp"

namespace inarow {

// Copies share one gate.
class AdminApi {
 public:
  AdminApi(const NetPolicy& policy, Service& service, History& history, std::function<Moment()> now)
      : service_(service),
        history_(history),
        now_(std::move(now)),
        gate_(std::make_shared<AdminGate>(policy)) {}

  void handle(const HttpRequest& request, const Respond& respond) const;

 private:
  class Call;

  Service& service_;
  History& history_;
  std::function<Moment()> now_;
  std::shared_ptr<AdminGate> gate_;
};

}  // namespace inarow
