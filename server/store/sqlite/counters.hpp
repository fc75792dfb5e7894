// The highest numbers given out, which stay taken when their rows are deleted.
#pragma once

#include "protocol/ids.hpp"
#include "server/store/records/damaged.hpp"
#include "server/store/sqlite/connection.hpp"
#include "server/store/tables/rows.hpp"

namespace inarow::sqlite {

using tables::Counters;

inline Counters read_counters(Connection& connection) {
  Rows rows = connection.query("SELECT last_game, last_end_order, last_tournament FROM counters");
  if (!rows.next()) throw stored::Damaged("its counters are missing");
  return {rows.integer<GameNumber>(0), rows.integer(1), rows.integer<TournamentNumber>(2)};
}

inline void write_counters(Connection& connection, const Counters& counters) {
  connection.run("UPDATE counters SET last_game = ?, last_end_order = ?, last_tournament = ?",
                 counters.last_game, counters.last_end_order, counters.last_tournament);
}

}  // namespace inarow::sqlite
