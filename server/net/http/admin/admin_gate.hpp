// Checks the admin token, and limits how fast an address may guess it.
#pragma once

#include <optional>

#include "server/net/http/messages.hpp"
#include "server/net/net_policy.hpp"

namespace inarow {

class AdminGate {
 public:
  explicit AdminGate(const NetPolicy& policy);

  // The response that refuses the request, unless it is the owner's.
  std::optional<HttpResponse> check(const HttpRequest& request, Instant now);

 private:
  std::string token_;
  AddressBuckets wrong_tokens_;
};

}  // namespace inarow
