// What every part of `play` works with: the policy, the time, the ledger and the timers.
#pragma once

#include "server/play/ledger.hpp"
#include "server/play/policy.hpp"
#include "server/play/ports.hpp"
#include "server/play/timers.hpp"

namespace inarow {

struct Context {
  Policy policy;
  Moment now;
  Random& random;
  Monitor& monitor;
  Ledger ledger;
  Timers timers;
  bool storage_works = true;

  // The id that follows `last`, which it advances.
  Id next_id(Number& last) {
    constexpr std::uint64_t secrets = std::uint64_t{1} << Id::secret_bits;
    return {++last, static_cast<std::int64_t>(random.next() % secrets)};
  }

  Side random_side() { return random.next() % 2 == 0 ? Side::x : Side::o; }
};

}  // namespace inarow
