#include "server/store/sqlite/leaderboard.hpp"

#include <set>

#include "server/play/players/glicko.hpp"
#include "server/play/players/player_card.hpp"
#include "server/store/records/damaged.hpp"
#include "server/store/records/to_records.hpp"
#include "server/store/sqlite/players.hpp"
#include "server/store/sqlite/variants.hpp"

namespace inarow::sqlite {
namespace {

constexpr std::int64_t ms_a_day = std::int64_t{24} * 60 * 60 * 1000;

struct Candidate {
  bool provisional = false;
  double rating = 0;
  PlayerNumber player{};

  // Whether it ranks first.
  bool operator<(const Candidate& other) const {
    return std::tuple(provisional, -rating, player) <
           std::tuple(other.provisional, -other.rating, other.player);
  }
};

class Ranking {
 public:
  Ranking(Connection& connection, std::int64_t variant, std::int64_t today, int limit)
      : connection_(connection), variant_(variant), today_(today), limit_(limit) {}

  [[nodiscard]] const std::set<Candidate>& best() const { return best_; }

  // The index has a sorted run for each day on which ratings lapse, and the top of each is enough.
  void add_established(bool bots) {
    for (std::optional<std::int64_t> day = today_; day;) day = add_established_from(bots, *day);
  }

  // Comes after all of the established. If there is room left, there are few of those to step over.
  void add_provisional(bool bots) {
    if (std::ssize(best_) == limit_ && !best_.rbegin()->provisional) return;
    Rows rows = connection_.query(
        "SELECT rating, player FROM ratings INDEXED BY ratings_best_first"
        " WHERE variant = ? AND bot = ? AND (established_until IS NULL OR established_until < ?)"
        " ORDER BY rating DESC, player",
        variant_, bots, today_);
    while (rows.next()) {
      if (!offer({true, rows.real(0), rows.integer<PlayerNumber>(1)})) return;
    }
  }

 private:
  // Reads until a rating is too low, and returns the day after that one's.
  std::optional<std::int64_t> add_established_from(bool bots, std::int64_t day) {
    Rows rows = connection_.query(
        "SELECT rating, player, established_until FROM ratings INDEXED BY ratings_established"
        " WHERE variant = ? AND bot = ? AND established_until >= ? ORDER BY established_until, rating DESC, "
        "player",
        variant_, bots, day);
    while (rows.next()) {
      if (!offer({false, rows.real(0), rows.integer<PlayerNumber>(1)}))
        return std::max(day, rows.integer(2)) + 1;
    }
    return std::nullopt;
  }

  // Returns whether it is among the best so far.
  bool offer(const Candidate& candidate) {
    best_.insert(candidate);
    if (std::ssize(best_) <= limit_) return true;
    return best_.extract(std::prev(best_.end())).value().player != candidate.player;
  }

  Connection& connection_;
  std::int64_t variant_;
  std::int64_t today_;
  int limit_;
  std::set<Candidate> best_;
};

Rating rating_at(Connection& connection, PlayerNumber player, std::int64_t variant, std::int64_t unix_ms) {
  Rows rows = connection.query(
      "SELECT rating, deviation, volatility, games, rated_at FROM ratings WHERE player = ? AND variant = ?",
      player, variant);
  if (!rows.next()) throw stored::Damaged("a stored rating is missing");
  return after_absence(rating_in(rows), unix_ms - rows.integer(4));
}

}  // namespace

std::vector<Leader> find_leaders(Connection& connection, ReadFailures& failures,
                                 const LeaderboardQuery& query, std::int64_t unix_ms) {
  const auto variant = find_variant(connection, stored::to_record(query.rules));
  if (!variant || query.limit < 1) return {};
  const std::int64_t today = unix_ms / ms_a_day;
  const std::vector<bool> kinds = query.bots ? std::vector{*query.bots} : std::vector{false, true};
  Ranking ranking(connection, *variant, today, query.limit);
  for (const bool bots : kinds) ranking.add_established(bots);
  for (const bool bots : kinds) ranking.add_provisional(bots);

  std::vector<Leader> leaders;
  for (const Candidate& candidate : ranking.best()) {
    failures.unless_damaged("player", value_of(candidate.player), [&] {
      const Rating rating = rating_at(connection, candidate.player, *variant, today * ms_a_day);
      leaders.push_back({card_of(read_player(connection, candidate.player)), rating});
    });
  }
  return leaders;
}

}  // namespace inarow::sqlite
