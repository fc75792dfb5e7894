// A tournament's results so far: each entrant's record, each pair's meetings, and which games count in Elo.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <vector>

#include "protocol/tournament_messages.hpp"
#include "server/play/events/tournament_events.hpp"
#include "server/play/statistics/elo.hpp"

namespace inarow {

// An entrant's position in the order of entry, which is fixed from the start on.
using EntrantIndex = std::size_t;

// Numbers the pairs of entrants from 0, so that a later entrant changes no earlier pair's number.
std::size_t pair_number(EntrantIndex a, EntrantIndex b);

// Whether the game ended as its players meant it to, with nobody at fault or gone.
bool was_played_through(Reason reason, std::optional<Detail> detail);

struct Score {
  int wins = 0;
  int draws = 0;
  int losses = 0;
  int forfeit_wins = 0;
  int forfeit_losses = 0;
  int fault_wins = 0;
  message::FaultCounts lost_by;
  std::optional<Fault> last_fault;

  [[nodiscard]] int games() const { return wins + draws + losses; }
};

class Scoreboard {
 public:
  // Makes room for that many entrants. Their number only grows once there are results.
  void resize(std::size_t entrants);
  void add(BySide<EntrantIndex> entrants, const event::Played& played);
  void add(EntrantIndex loser, EntrantIndex opponent, const event::Forfeited::Run& run);

  [[nodiscard]] const Score& score(EntrantIndex entrant) const { return scores_[entrant]; }
  [[nodiscard]] int games_between(EntrantIndex a, EntrantIndex b) const;
  [[nodiscard]] int half_points_against(EntrantIndex entrant, EntrantIndex opponent) const;
  // The first of the pair's games, counting from `from`, that has no result. They may end in any order.
  [[nodiscard]] int first_unplayed(EntrantIndex a, EntrantIndex b, int from = 0) const;

  [[nodiscard]] int games_played() const { return forfeited_ + distinct_ + repeated_; }
  [[nodiscard]] int games_forfeited() const { return forfeited_; }
  [[nodiscard]] int distinct_games() const { return distinct_; }
  [[nodiscard]] int repeated_games() const { return repeated_; }

  // Of the distinct games, for whichever of the two entered first.
  [[nodiscard]] const Tally& tally(EntrantIndex a, EntrantIndex b) const;
  [[nodiscard]] const std::vector<std::optional<EloInterval>>& ratings() const;

 private:
  struct Meetings {
    int played = 0;
    int all_played_before = 0;
    std::array<int, 2> half_points{};  // the earlier entrant's, then the later one's
    Tally tally;
  };

  // A pair's number, and that of one of its games.
  using PairGame = std::pair<std::size_t, int>;

  void count(BySide<EntrantIndex> entrants, Result result, int games);
  void count_forfeits(BySide<EntrantIndex> entrants, Result result, int games);
  void count_fault(BySide<EntrantIndex> entrants, const event::Played& played);
  void mark_played(PairGame game);
  void add_to_tally(PairGame game, int half_points);

  std::vector<Score> scores_;
  std::vector<Meetings> meetings_;  // by pair number
  std::set<PairGame> played_early_;
  // Distinct games whose twin, with the same opening and the sides swapped, has not counted.
  std::map<PairGame, int> unpaired_half_points_;
  std::set<std::tuple<EntrantIndex, EntrantIndex, Result, std::int64_t>> games_seen_;
  int forfeited_ = 0;
  int distinct_ = 0;
  int repeated_ = 0;
  // Kept until the next result, since fitting them costs more than the rest of a description.
  mutable std::optional<std::vector<std::optional<EloInterval>>> ratings_;
};

}  // namespace inarow
