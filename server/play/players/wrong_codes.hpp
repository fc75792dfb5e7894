// The limit on guessing a code from one address.
#pragma once

#include "protocol/refusal.hpp"
#include "server/play/players/player.hpp"
#include "server/play/policy.hpp"

namespace inarow {

class WrongCodes {
 public:
  WrongCodes(const Moment& now, const Policy& policy)
      : now_(now), buckets_(policy.in_force(policy.wrong_codes)) {}

  // Comes before a code is looked at, or a guesser could still tell the right one by its being let in.
  Refused admit_try(const Requester& requester) {
    const auto retry_ms = buckets_.take(requester.address, now_.real());
    if (!retry_ms) return std::nullopt;
    return Refusal{.code = ErrorCode::rate_limited,
                   .message = "Your address has sent too many wrong codes. Wait, then ask again.",
                   .retry_ms = retry_ms};
  }

  void refund_right_code(const Requester& requester) { buckets_.refund(requester.address); }

 private:
  const Moment& now_;
  AddressBuckets buckets_;
};

}  // namespace inarow
