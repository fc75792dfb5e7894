#include "server/play/tournaments/name_changes.hpp"

namespace inarow {

void NameChanges::make(const NameChange& change) {
  commits_.batch().names.push_back(change);
  make_in_memory(change);
}

void NameChanges::repeat_uncommitted() {
  for (const NameChange& change : commits_.batch().names) make_in_memory(change);
}

void NameChanges::make_in_memory(const NameChange& change) {
  for (LiveTournament& tournament : tournaments_.all()) {
    if (tournament.state.replace_name(change)) tournaments_.mark_changed(tournament);
  }
  for (LiveRoom& room : rooms_.all()) {
    const auto& id = room.state.origin().tournament;
    if (!id) continue;
    // If it is not in memory, the room is finished and about to leave too.
    const LiveTournament* tournament = tournaments_.find(*id);
    if (tournament != nullptr && !tournament->state.takes(change)) continue;
    if (room.state.replace_name(change.player, change.name) && !room.state.ended())
      room_broadcaster_.tell_everyone_state(room);
  }
}

}  // namespace inarow
