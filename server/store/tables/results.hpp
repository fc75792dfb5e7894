// One page of a tournament's results, forfeits included.
#pragma once

#include "server/play/ports/history.hpp"
#include "server/store/tables/read_failures.hpp"
#include "server/store/tables/reader.hpp"

namespace inarow::tables {

inline constexpr int max_results_a_page = 2000;

// A cursor is a place in the log, where each event takes one place, and a `Forfeited` one for each game.
// A damaged event is left out.
ResultPage find_results(Reader& reader, ReadFailures& failures, TournamentId tournament, std::int64_t after,
                        int limit = max_results_a_page);

}  // namespace inarow::tables
