#include "server/store/tables/tournament_names.hpp"

#include "server/store/records/damaged.hpp"

namespace inarow::tables {
namespace {

// An event that says what the tournament calls a player.
template <class Event>
concept NamesPlayer = requires(Event event) {
  event.player;
  event.name;
};

event::RosterLine read_roster_line(Reader& reader, TournamentNumber tournament, int line) {
  auto found = reader.roster_line(tournament, line);
  if (!found) throw stored::Damaged("a stored tournament has lost a line of its roster");
  return std::move(*found);
}

}  // namespace

void write_names(TournamentWriter& writer, TournamentNumber tournament, const TournamentEvent& event) {
  const auto write = [&]<class Event>(const Event& happening) {
    if constexpr (NamesPlayer<Event>) {
      writer.name_entrant(tournament, happening.player, happening.name);
    } else if constexpr (std::same_as<Event, event::CodeIssued>) {
      writer.set_roster_code(tournament, happening.roster_line, happening.code);
    } else if constexpr (std::same_as<Event, event::Announced>) {
      for (int number = 0; const event::RosterLine& line : happening.roster)
        writer.set_roster_line(tournament, number++, line);
    }
  };
  std::visit(write, event);
}

void restore_names(Reader& reader, TournamentNumber tournament, TournamentLog& log) {
  const auto restore = [&]<class Event>(Event& happening) {
    if constexpr (NamesPlayer<Event>) {
      // Without one, the player has since left and entered afresh, which undoes this event.
      if (const auto name = reader.entrant_name(tournament, happening.player)) happening.name = *name;
    } else if constexpr (std::same_as<Event, event::CodeIssued>) {
      happening.code = read_roster_line(reader, tournament, happening.roster_line).code;
    } else if constexpr (std::same_as<Event, event::Announced>) {
      for (int number = 0; event::RosterLine & line : happening.roster)
        line = read_roster_line(reader, tournament, number++);
    }
  };
  for (TournamentEvent& event : log) std::visit(restore, event);
}

void restore_names(Reader& reader, event::Created& game) {
  if (!game.tournament) return;
  for (const Side side : sides) {
    const auto player = game.seats[side];
    auto name = player ? reader.entrant_name(game.tournament->number, *player) : std::nullopt;
    if (!name) return game.names.clear();
    game.names.push_back(std::move(*name));
  }
}

}  // namespace inarow::tables
