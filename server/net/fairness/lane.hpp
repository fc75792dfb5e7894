// One address's use of one of the things that all addresses share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>

#include "server/play/time/allowance.hpp"

namespace inarow {

class Account;

// They are kept apart so that a slow list, or output that others cause, never holds up an address's requests.
enum class Use : std::uint8_t {
  requests,  // WebSocket requests: their handlers, and the loads that they wait for
  output,    // sending to WebSockets
  pages,     // parsing any HTTP request, and answering those outside the API
  queries,   // the HTTP API: its handlers, the reader and the encoder
};
inline constexpr std::size_t use_count = 4;

struct Lane {
  using Line = std::multimap<Instant, Account*>;
  using Schedule = std::multimap<Instant, Lane*>;

  std::size_t address = 0;  // a hash, only to tell one from another
  Use use = Use::requests;
  Allowance allowance;
  int jobs = 0;  // loads or queries under way
  Instant one_job_until = Instant::min();
  Line line;
  std::optional<Schedule::iterator> next_serving;
};

}  // namespace inarow
