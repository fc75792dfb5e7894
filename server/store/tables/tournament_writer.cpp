#include "server/store/tables/tournament_writer.hpp"

#include "server/play/tournaments/tournament_state.hpp"
#include "server/store/records/codes.hpp"
#include "server/store/records/encoding.hpp"
#include "server/store/records/to_records.hpp"
#include "server/store/replay.hpp"
#include "server/store/tables/tournament_names.hpp"
#include "server/store/tables/tournaments.hpp"

namespace inarow::tables {

void TournamentWriter::write_change(const TournamentChange& change) {
  if (const auto* announced = std::get_if<event::Announced>(&change.event))
    add_tournament(announced->id, announced->name);
  write_entry(change.number, stored::to_entry(change));
  write_names(*this, change.number, change.event);
}

void TournamentWriter::write_entry(TournamentNumber tournament, const stored::TournamentEntry& entry) {
  set_entry(tournament, entry.sequence, stored::encode(entry));
  const auto* announced = std::get_if<stored::Announced>(&entry.record);
  const auto* entered = std::get_if<stored::Entered>(&entry.record);
  const auto* changed = std::get_if<stored::StatusChanged>(&entry.record);
  if (announced != nullptr) add_player(tournament, PlayerNumber{announced->host});
  if (entered != nullptr) add_player(tournament, PlayerNumber{entered->player});
  if (changed != nullptr && changed->status == stored::code_of(TournamentStatus::finished))
    set_end(tournament, entry.unix_ms);
  if (const auto* forfeited = std::get_if<stored::Forfeited>(&entry.record)) {
    const stored::Id& first = forfeited->first_game;
    ForfeitRow row{{GameNumber{first.number}, first.secret}, 0, tournament, entry.sequence};
    for (const stored::ForfeitedRun& run : forfeited->runs) row.games += run.games;
    if (row.games > 0) add_forfeits(row);
  }
}

// Only its log says who hosted it and whose each line was.
void TournamentWriter::erase_name(Reader& reader, TournamentNumber tournament, const NameChange& change) {
  try {
    auto state = replay_stored<TournamentState>(read_tournament_log(reader, tournament));
    if (!state.replace_name(change)) return;
    set_title(tournament, state.origin().name);
    write_names(*this, tournament, state.origin());
  } catch (const stored::Damaged&) {
    // Nobody can read this tournament, so it loses nothing with them.
    set_title(tournament, std::string(NameChange::plain_title));
    name_whole_roster(tournament, change.name);
  }
}

}  // namespace inarow::tables
