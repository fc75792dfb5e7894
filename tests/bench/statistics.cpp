// Measures the figures in docs/statistics.md: how often intervals and the SPRT are right, and how long
// ratings and Swiss pairings take.
#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <map>
#include <random>
#include <string_view>
#include <vector>

#include "server/play/pairing/swiss_pairing.hpp"
#include "server/play/statistics/elo.hpp"
#include "tests/pairing/random_results.hpp"
#include "tests/statistics/simulation.hpp"

namespace inarow::simulation {
namespace {

constexpr Conditions all_conditions[] = {{0, 0}, {0.3, 0}, {0.8, 0}, {0, 400}, {0.3, 200}};

void report_leads() {
  fmt::print("Coverage of a lead, %, in 20,000 matches\n");
  for (const Unit unit : {Unit::pair, Unit::single}) {
    for (const int length : {10, 100, 400}) {
      for (const Conditions conditions : all_conditions) {
        fmt::print("{:4} {:7} draws {:.1f} bias {:3}:", length, unit == Unit::pair ? "pairs" : "singles",
                   conditions.draws, conditions.bias);
        for (const double lead : {0, 30, 100, 200, 400}) {
          fmt::print("  {:.1f} at {}", 100 * lead_coverage(lead, conditions, unit, length, 20'000), lead);
        }
        fmt::print("\n");
      }
    }
  }
}

void report_sprt() {
  fmt::print("SPRT, in 2,000 tests under each hypothesis\n");
  for (const Sprt sprt : {Sprt{0, 10}, Sprt{-10, 10}, Sprt{0, 50}, Sprt{0, 100}, Sprt{100, 200}}) {
    for (const Conditions conditions : all_conditions) {
      const SprtErrors errors = sprt_errors(sprt, conditions, 2'000);
      fmt::print("{:4},{:<3} draws {:.1f} bias {:3}: false H1 {:.1f}%, false H0 {:.1f}%, {:.0f} pairs\n",
                 sprt.elo0, sprt.elo1, conditions.draws, conditions.bias, 100 * errors.false_h1,
                 100 * errors.false_h0, errors.mean_pairs);
    }
  }
}

void report_fields() {
  fmt::print("Coverage of ratings, %, in 20,000 rows\n");
  for (Event event : {Event{3, 0, 0, 100}, Event{10, 0, 0, 2}, Event{10, 0, 0, 20}, Event{30, 0, 0, 1},
                      Event{16, 0, 1, 1}, Event{16, 0, 5, 1}, Event{64, 0, 7, 1}, Event{32, 0, 7, 10}}) {
    for (const double draws : {0.0, 0.5}) {
      event.draws = draws;
      fmt::print("{:3} entrants, {} Swiss rounds, {:3} games a pair, draws {:.1f}:", event.entrants,
                 event.swiss_rounds, event.games_per_pair, draws);
      for (const double spread : {0, 400, 800, 1600}) {
        event.spread = spread;
        fmt::print("  {:.1f} over {}",
                   100 * rating_coverage(event, 20'000 / static_cast<int>(event.entrants)), spread);
      }
      fmt::print("\n");
    }
  }
}

template <class Work>
double processor_ms(Work work) {
  const std::clock_t start = std::clock();
  work();
  return 1000 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void report_rating_time() {
  constexpr std::size_t entrants = 128;
  constexpr int repeats = 200;
  std::mt19937 random;
  for (const bool upsets : {true, false}) {
    std::vector<Encounter> encounters;
    for (std::size_t entrant = 0; entrant < entrants; ++entrant) {
      for (std::size_t opponent = 0; opponent < entrant; ++opponent) {
        encounters.push_back({entrant, opponent});
        ++encounters.back()
              .tally.pairs[upsets && random() % entrants > entrant - opponent ? random() % 5 : 4];
      }
    }
    const double total = processor_ms([&] {
      for (int repeat = 0; repeat < repeats; ++repeat) estimate_ratings(entrants, encounters);
    });
    fmt::print("Rating a round robin of {} {} upsets: {:.2f} ms\n", entrants, upsets ? "with" : "without",
               total / repeats);
  }
}

void report_pairing_time(std::size_t entrants, int rounds) {
  constexpr int events = 50;
  std::mt19937 random;
  std::vector<double> times;
  int cut_short = 0;
  for (int event = 0; event < events; ++event) {
    std::vector<SwissEntrant> standings(entrants);
    for (int left = rounds - 1; left >= 0; --left) {
      std::optional<SwissRound> round;
      times.push_back(processor_ms([&] { round = pair_swiss_round(standings, left); }));
      if (!round) {
        ++cut_short;
        break;
      }
      record_round(*round, standings, random);
    }
  }
  std::ranges::sort(times);
  fmt::print(
      "Pairing {} entrants for {} rounds: median {:.2f} ms, slowest {:.2f} ms; {} of {} events cut short\n",
      entrants, rounds, times[times.size() / 2], times.back(), cut_short, events);
}

void report_times() {
  report_rating_time();
  report_pairing_time(128, 9);
  report_pairing_time(128, 50);
  for (const int entrants : {6, 8, 10, 16, 30, 50}) report_pairing_time(entrants, entrants - 1);
}

}  // namespace
}  // namespace inarow::simulation

int main(int argc, char** argv) {
  using namespace inarow::simulation;
  const std::map<std::string_view, void (*)()> reports{
      {"leads", report_leads}, {"fields", report_fields}, {"sprt", report_sprt}, {"time", report_times}};
  if (argc != 2 || !reports.contains(argv[1])) {
    fmt::print(stderr, "usage: ./dev bench statistics leads|fields|sprt|time\n");
    return 2;
  }
  reports.at(argv[1])();
}
