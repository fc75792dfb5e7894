#include "tests/statistics/simulation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <vector>

#include "server/play/pairing/swiss_pairing.hpp"
#include "server/play/statistics/elo.hpp"

namespace inarow::simulation {
namespace {

// The engine's numbers are the same in every standard library, which its distributions' are not.
using Random = std::mt19937;

double chance_at(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

struct GameOdds {
  double win, loss;

  double score() const { return (1 + win - loss) / 2; }

  std::size_t play(Random& random) const {
    const double roll = static_cast<double>(random()) / Random::max();
    if (roll < loss) return 0;
    return roll < 1 - win ? 1 : 2;
  }
};

// Two entrants, one of whom scores what `lead` says on average over both sides.
class Rivals {
 public:
  Rivals(double lead, Conditions conditions) {
    // A win takes an edge greater than this.
    const double draw_margin = 400 * std::log10((1 + conditions.draws) / (1 - conditions.draws));
    const auto odds_at = [&](double edge) {
      return GameOdds{.win = chance_at(edge - draw_margin), .loss = chance_at(-edge - draw_margin)};
    };
    double low = -4000;
    double high = 4000;
    while (high - low > 0.001) {
      const double edge = std::midpoint(low, high);
      as_first_ = odds_at(edge + conditions.bias);
      as_second_ = odds_at(edge - conditions.bias);
      (std::midpoint(as_first_.score(), as_second_.score()) < chance_at(lead) ? low : high) = edge;
    }
  }

  // Returns the half points scored. A single game's side is tossed for.
  int play(Unit unit, Tally& tally, Random& random) const {
    std::size_t half_points = 0;
    if (unit == Unit::pair) {
      half_points = as_first_.play(random);
      half_points += as_second_.play(random);
      ++tally.pairs[half_points];
    } else {
      half_points = (random() % 2 == 0 ? as_first_ : as_second_).play(random);
      ++tally.singles[half_points];
    }
    return static_cast<int>(half_points);
  }

 private:
  GameOdds as_first_{};
  GameOdds as_second_{};
};

bool holds(const EloInterval& interval, double elo) { return interval.low <= elo && elo <= interval.high; }

// Plays one event again and again.
class Field {
 public:
  explicit Field(const Event& event) : event_(event) {
    for (std::size_t places_ahead = 0; places_ahead < event.entrants; ++places_ahead) {
      rivals_.emplace_back(rating_of(places_ahead) - rating_of(0), Conditions{.draws = event.draws});
    }
  }

  double rating_of(std::size_t entrant) const {
    return event_.spread * (static_cast<double>(entrant) / static_cast<double>(event_.entrants - 1) - 0.5);
  }

  const std::vector<Encounter>& play() {
    encounters_.clear();
    standings_.assign(event_.entrants, {});
    // A Swiss's first round follows the list, which must not be in order of strength.
    seeding_.resize(event_.entrants);
    for (std::size_t place = 0; place < event_.entrants; ++place) {
      seeding_[place] = place;
      std::swap(seeding_[place], seeding_[random_() % (place + 1)]);
    }
    if (event_.swiss_rounds == 0) play_round_robin();
    for (int left = event_.swiss_rounds - 1; left >= 0; --left) {
      const SwissRound round = pair_swiss_round(standings_, left).value();
      for (const auto [x, o] : round.pairs) meet(x, o);
      if (round.bye) standings_[*round.bye].had_bye = true;
    }
    return encounters_;
  }

 private:
  void play_round_robin() {
    for (std::size_t place = 0; place < event_.entrants; ++place) {
      for (std::size_t earlier = 0; earlier < place; ++earlier) meet(place, earlier);
    }
  }

  void meet(std::size_t stronger, std::size_t weaker) {
    if (seeding_[stronger] < seeding_[weaker]) std::swap(stronger, weaker);
    Encounter encounter{.entrant = seeding_[stronger], .opponent = seeding_[weaker]};
    const Rivals& rivals = rivals_[encounter.entrant - encounter.opponent];
    const Unit unit = event_.games_per_pair == 1 ? Unit::single : Unit::pair;
    int half_points = 0;
    for (int games = 0; games < event_.games_per_pair; games += 2) {
      half_points += rivals.play(unit, encounter.tally, random_);
    }
    standings_[stronger].half_points += half_points;
    standings_[weaker].half_points += 2 * event_.games_per_pair - half_points;
    standings_[stronger].met.push_back(weaker);
    standings_[weaker].met.push_back(stronger);
    encounters_.push_back(encounter);
  }

  Event event_;
  Random random_;
  std::vector<Rivals> rivals_;
  std::vector<std::size_t> seeding_;  // the entrant at each place in the standings
  std::vector<SwissEntrant> standings_;
  std::vector<Encounter> encounters_;
};

}  // namespace

double lead_coverage(double lead, Conditions conditions, Unit unit, int length, int matches) {
  Random random;
  const Rivals rivals(lead, conditions);
  double covered = 0;
  for (int match = 0; match < matches; ++match) {
    Tally tally;
    for (int played = 0; played < length; ++played) rivals.play(unit, tally, random);
    if (holds(estimate_lead(tally).value(), lead)) ++covered;
  }
  return covered / matches;
}

SprtErrors sprt_errors(const Sprt& sprt, Conditions conditions, int tests) {
  Random random;
  double pairs = 0;
  const auto share_accepting = [&](Hypothesis hypothesis, double lead) {
    const Rivals rivals(lead, conditions);
    double accepted = 0;
    for (int test = 0; test < tests; ++test) {
      Tally tally;
      std::optional<Hypothesis> decision;
      for (; !decision; decision = sprt.decide(tally)) {
        rivals.play(Unit::pair, tally, random);
        ++pairs;
      }
      if (decision == hypothesis) ++accepted;
    }
    return accepted / tests;
  };
  return {.false_h1 = share_accepting(Hypothesis::h1, sprt.elo0),
          .false_h0 = share_accepting(Hypothesis::h0, sprt.elo1),
          .mean_pairs = pairs / (2 * tests)};
}

double rating_coverage(const Event& event, int events) {
  Field field(event);
  double rows = 0;
  double covered = 0;
  for (int played = 0; played < events; ++played) {
    const auto ratings = estimate_ratings(event.entrants, field.play());
    for (std::size_t entrant = 0; entrant < event.entrants; ++entrant) {
      ++rows;
      if (holds(ratings[entrant].value(), field.rating_of(entrant))) ++covered;
    }
  }
  return covered / rows;
}

}  // namespace inarow::simulation
