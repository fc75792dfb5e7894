#include "bots/match/results/progress.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bots/match/results/report.hpp"

namespace inarow::match {

void Progress::show(const message::Tournament& tournament, Instant now) {
  using namespace std::chrono_literals;
  if (!began_at_) began_at_ = now;
  if (tournament.games_played == games_shown_ || now < next_line_at_) return;
  games_shown_ = tournament.games_played;
  next_line_at_ = now + std::clamp<Duration>((now - *began_at_) / 10, 1s, 1min);

  std::string line = fmt::format("{} of {} games", tournament.games_played, tournament.games_total);
  if (tournament.head_to_head) {
    line += ". " + describe_lead(tournament);
  } else if (tournament.standings.size() > 2) {
    const message::Standing& leader = tournament.standings.front();
    line += fmt::format(". {} leads with {}", leader.player.name, leader.points);
  }
  if (sprt_) line += ". " + describe_ratio(*sprt_, tournament);
  fmt::print(stderr, "{}\n", line);
}

}  // namespace inarow::match
