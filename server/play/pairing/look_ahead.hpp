// Chooses a round's matching so that later rounds can still be paired.
#pragma once

#include <cstddef>
#include <optional>

#include "server/play/pairing/matching.hpp"

namespace inarow {

// The cheapest matching, unless a bounded search finds that another leaves room for more of the later
// rounds, each of which needs edges of its own. Nothing if the graph has no matching.
std::optional<Matching> cheapest_matching_with_future(const PairingGraph& graph, std::size_t later_rounds);

}  // namespace inarow
