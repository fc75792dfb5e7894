#include "server/store/tables/tournaments.hpp"

#include "server/play/tournaments/forfeits.hpp"
#include "server/store/records/encoding.hpp"
#include "server/store/records/from_records.hpp"
#include "server/store/tables/tournament_names.hpp"

namespace inarow::tables {
namespace {

TournamentEvent read_tournament_event(Reader& reader, TournamentNumber tournament, std::int64_t sequence) {
  const auto entry = reader.tournament_entry(tournament, sequence);
  if (!entry) throw stored::Damaged("a stored tournament has lost an event");
  return stored::to_event(stored::decode_tournament_entry(*entry));
}

}  // namespace

TournamentLog read_tournament_log(Reader& reader, TournamentNumber tournament) {
  TournamentLog log;
  reader.visit_tournament_entries(tournament, 0, [&](std::int64_t /*sequence*/, std::string_view entry) {
    stored::append_event(log, stored::decode_tournament_entry(entry));
    return true;
  });
  if (log.empty()) throw stored::Damaged("a stored tournament has lost its beginning");
  restore_names(reader, tournament, log);

  const auto row = reader.tournament_row(tournament);
  if (!row) throw stored::Damaged("a stored tournament has lost its name");
  std::get<event::Announced>(log.front()).name = row->name;
  return log;
}

event::Announced read_announcement(Reader& reader, TournamentNumber tournament) {
  TournamentEvent first = read_tournament_event(reader, tournament, 0);
  auto* announced = std::get_if<event::Announced>(&first);
  if (announced == nullptr) throw stored::Damaged("a stored tournament has lost its beginning");
  return std::move(*announced);
}

std::optional<GameLog> find_forfeited_log(Reader& reader, GameId id) {
  const auto run = reader.forfeits_from(id.number);
  if (!run) return std::nullopt;
  const std::int64_t index = value_of(id.number) - value_of(run->first_game.number);
  if (index >= run->games || id.secret != run->first_game.secret) return std::nullopt;

  const TournamentEvent event = read_tournament_event(reader, run->tournament, run->sequence);
  const auto* forfeited = std::get_if<event::Forfeited>(&event);
  if (forfeited == nullptr || forfeited->first_game != run->first_game || index >= count_games(*forfeited)) {
    throw stored::Damaged("a stored forfeit has lost its event");
  }
  GameLog log =
      forfeited_log(read_announcement(reader, run->tournament), *forfeited, static_cast<int>(index));
  restore_names(reader, std::get<event::Created>(log.front()));
  return log;
}

message::TournamentList list_tournaments(Reader& reader, ReadFailures& failures,
                                         const TournamentListQuery& query) {
  message::TournamentList list;
  std::vector<TournamentRow> rows = reader.tournaments_of(query);
  if (std::ssize(rows) > Reader::tournaments_a_page) {
    rows.pop_back();
    list.next = rows.back().id;
  }
  for (const TournamentRow& row : rows) reader.expect_announcement(row.id.number);
  for (const TournamentRow& row : rows) {
    failures.unless_damaged("tournament", value_of(row.id.number), [&] {
      const event::Announced announced = read_announcement(reader, row.id.number);
      list.tournaments.push_back(
          {.tournament = row.id,
           .name = row.name,
           .status = row.finished_at ? TournamentStatus::finished : TournamentStatus::open,
           .hosted = announced.host == query.player,
           .created_at = announced.unix_ms});
    });
  }
  return list;
}

}  // namespace inarow::tables
