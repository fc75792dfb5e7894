// One page of a tournament's results, forfeits included.
#pragma once

#include "server/play/ports/history.hpp"
#include "server/store/sqlite/connection.hpp"
#include "server/store/sqlite/read_failures.hpp"

namespace inarow::sqlite {

inline constexpr int max_results_a_page = 2000;

// A cursor is a place in the log, where each event takes one place, and a `Forfeited` one for each game.
// A damaged event is left out.
ResultPage find_results(Connection& connection, ReadFailures& failures, TournamentId tournament,
                        std::int64_t after, int limit = max_results_a_page);

}  // namespace inarow::sqlite
