#include "server/play/pairing/matching.hpp"

#include <lemon/matching.h>
#include <lemon/smart_graph.h>

namespace inarow {
namespace {

using lemon::SmartGraph;

// Nodes and edges keep their indexes as LEMON's ids.
void copy_into(SmartGraph& copy, const PairingGraph& graph) {
  const auto node_at = [](std::size_t index) { return SmartGraph::nodeFromId(static_cast<int>(index)); };
  for (std::size_t node = 0; node < graph.nodes; ++node) copy.addNode();
  for (const PairingEdge& edge : graph.edges) copy.addEdge(node_at(edge.first), node_at(edge.second));
}

SmartGraph::Edge edge_at(std::size_t index) { return SmartGraph::edgeFromId(static_cast<int>(index)); }

template <class Solver>
Matching edges_chosen_by(const Solver& solver, const PairingGraph& graph) {
  Matching matching;
  for (std::size_t index = 0; index < graph.edges.size(); ++index) {
    if (solver.matching(edge_at(index))) matching.push_back(graph.edges[index]);
  }
  return matching;
}

}  // namespace

std::optional<Matching> cheapest_matching(const PairingGraph& graph) {
  using Weights = SmartGraph::EdgeMap<std::int64_t>;
  SmartGraph copy;
  copy_into(copy, graph);
  Weights weights(copy);
  for (std::size_t index = 0; index < graph.edges.size(); ++index) {
    weights[edge_at(index)] = -graph.edges[index].cost;
  }
  lemon::MaxWeightedPerfectMatching<SmartGraph, Weights> solver(copy, weights);
  if (!solver.run()) return std::nullopt;
  return edges_chosen_by(solver, graph);
}

std::optional<Matching> any_matching(const PairingGraph& graph) {
  SmartGraph copy;
  copy_into(copy, graph);
  lemon::MaxMatching<SmartGraph> solver(copy);
  solver.run();
  Matching matching = edges_chosen_by(solver, graph);
  if (2 * matching.size() < graph.nodes) return std::nullopt;
  return matching;
}

}  // namespace inarow
