// Says on standard error how far a match has come: often at first, and less often as it goes on.
#pragma once

#include <optional>

#include "protocol/tournament_messages.hpp"
#include "server/play/statistics/sprt.hpp"
#include "server/play/time/time.hpp"

namespace inarow::match {

class Progress {
 public:
  explicit Progress(std::optional<Sprt> sprt) : sprt_(sprt) {}

  void show(const message::Tournament& tournament, Instant now);

 private:
  std::optional<Sprt> sprt_;
  std::optional<Instant> began_at_;
  Instant next_line_at_;
  int games_shown_ = 0;
};

}  // namespace inarow::match
