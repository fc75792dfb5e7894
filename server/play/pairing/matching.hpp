// Ways to put all of a graph's nodes in pairs. This header is also compiled as C++17.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace inarow {

struct PairingEdge {
  std::size_t first, second;
  std::int64_t cost;
};

struct PairingGraph {
  std::size_t nodes = 0;
  std::vector<PairingEdge> edges;
};

// Edges that touch every node exactly once.
using Matching = std::vector<PairingEdge>;

std::optional<Matching> cheapest_matching(const PairingGraph& graph);

// Faster, and blind to cost. Which one it finds depends on the order of the edges.
std::optional<Matching> any_matching(const PairingGraph& graph);

}  // namespace inarow
