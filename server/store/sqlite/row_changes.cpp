#include "server/store/sqlite/row_changes.hpp"

#include "server/store/sqlite/counters.hpp"

namespace inarow::sqlite {

void RowChanges::write() {
  for (const auto& [number, game] : games()) {
    if (!game.stored_status) {
      insert_game_row(connection_, game.row);
    } else if (game.row.status != game.stored_status || game.changed_players) {
      update_game_row(connection_, game.row);
    } else {
      update_game_log(connection_, game.row);
    }
  }
  chains_.write();
  write_counters(connection_, counters());
}

}  // namespace inarow::sqlite
