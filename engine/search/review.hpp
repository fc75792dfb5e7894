// What can be proven about each position of a game.
#pragma once

#include <span>
#include <vector>

#include "engine/search/board.hpp"
#include "engine/search/meter.hpp"
#include "engine/search/prover.hpp"
#include "engine/search/searcher.hpp"
#include "engine/search/solver.hpp"

namespace inarow::search {

std::vector<Review> review_exactly(Solver& solver, std::span<const Cell> moves);

// Works from the end of the game backwards, in rounds of growing effort, until the meter is spent or
// nothing more can be learnt.
std::vector<Review> review_by_proofs(const Rules& rules, std::span<const Cell> moves, Board& board,
                                     Prover& prover, Meter& meter);

}  // namespace inarow::search
