#include "server/play/pairing/look_ahead.hpp"

#include <algorithm>
#include <random>
#include <utility>

namespace inarow {
namespace {

// Dead ends come when few opponents are left, so a longer view would add only work.
constexpr std::size_t most_rounds_ahead = 8;

// Matchings that share no edge, so that they can be played in any order.
using Schedule = std::vector<Matching>;

std::int64_t cost_of(const Matching& matching) {
  std::int64_t cost = 0;
  for (const PairingEdge& edge : matching) cost += edge.cost;
  return cost;
}

std::size_t fewest_opponents(const PairingGraph& graph) {
  std::vector<std::size_t> opponents(graph.nodes);
  for (const PairingEdge& edge : graph.edges) {
    ++opponents[edge.first];
    ++opponents[edge.second];
  }
  return std::ranges::min(opponents);
}

PairingGraph without(PairingGraph graph, const Matching& matching) {
  std::vector<std::size_t> partners(graph.nodes);
  for (const PairingEdge& edge : matching) {
    partners[edge.first] = edge.second;
    partners[edge.second] = edge.first;
  }
  std::erase_if(graph.edges, [&](const PairingEdge& edge) { return partners[edge.first] == edge.second; });
  return graph;
}

// Takes matchings at random until there are enough or none is left.
Schedule random_schedule(PairingGraph graph, std::size_t rounds, std::mt19937& random) {
  // std::shuffle differs between standard libraries, and pairings must not.
  for (std::size_t count = graph.edges.size(); count > 1; --count) {
    std::swap(graph.edges[count - 1], graph.edges[random() % count]);
  }
  Schedule schedule;
  while (schedule.size() < rounds) {
    std::optional<Matching> matching = any_matching(graph);
    if (!matching) break;
    graph = without(std::move(graph), *matching);
    schedule.push_back(std::move(*matching));
  }
  return schedule;
}

// Sparse graphs get the most tries: they need them, and each is quick.
std::size_t tries_for(const PairingGraph& graph) {
  constexpr std::size_t edges_in_all_tries = 10'000;
  constexpr std::size_t most_tries = 100;
  return std::clamp<std::size_t>(edges_in_all_tries / graph.edges.size(), 1, most_tries);
}

}  // namespace

std::optional<Matching> cheapest_matching_with_future(const PairingGraph& graph, std::size_t later_rounds) {
  std::optional<Matching> best = cheapest_matching(graph);
  if (!best || best->empty()) return best;
  const std::size_t opponents = fewest_opponents(graph);
  const std::size_t ahead = std::min({later_rounds, most_rounds_ahead, opponents - 1});
  // By Dirac's theorem there is a matching while every node can still meet half of the nodes.
  if (opponents - ahead >= graph.nodes / 2) return best;

  std::mt19937 random;  // the default seed, so that the same standings give the same round
  const std::size_t tries = tries_for(graph);
  const PairingGraph rest = without(graph, *best);
  std::size_t best_rounds = 0;
  for (std::size_t attempt = 0; attempt < tries; ++attempt) {
    best_rounds = std::max(best_rounds, 1 + random_schedule(rest, ahead, random).size());
    if (best_rounds > ahead) return best;
  }

  for (std::size_t attempt = 0; attempt < tries; ++attempt) {
    const Schedule schedule = random_schedule(graph, 1 + ahead, random);
    const Matching& cheapest = *std::ranges::min_element(schedule, {}, cost_of);
    if (schedule.size() > best_rounds ||
        (schedule.size() == best_rounds && cost_of(cheapest) < cost_of(*best))) {
      best = cheapest;
      best_rounds = schedule.size();
    }
  }
  return best;
}

}  // namespace inarow
