// Works out which rows a change to a tournament writes, for a kind of database to write them.
#pragma once

#include "server/store/tables/reader.hpp"

namespace inarow::tables {

class TournamentWriter {
 public:
  virtual ~TournamentWriter() = default;

  // Stores the event with its names.
  void write_change(const TournamentChange& change);
  // A tournament is added before its first entry is written.
  void write_entry(TournamentNumber tournament, const stored::TournamentEntry& entry);
  // Takes an erased player's name out of the tournament's title and roster.
  void erase_name(Reader& reader, TournamentNumber tournament, const NameChange& change);

  // Each can be repeated with no effect.
  virtual void add_tournament(TournamentId id, const std::string& title) = 0;
  virtual void set_title(TournamentNumber tournament, const std::string& title) = 0;
  virtual void set_end(TournamentNumber tournament, std::optional<std::int64_t> unix_ms) = 0;
  virtual void set_entry(TournamentNumber tournament, int sequence, const std::string& bytes) = 0;
  virtual void add_player(TournamentNumber tournament, PlayerNumber player) = 0;
  virtual void name_entrant(TournamentNumber tournament, PlayerNumber player,
                            const std::optional<std::string>& name) = 0;
  virtual void set_roster_line(TournamentNumber tournament, int number, const event::RosterLine& line) = 0;
  virtual void set_roster_code(TournamentNumber tournament, int line, const std::string& code) = 0;
  virtual void name_whole_roster(TournamentNumber tournament, const std::string& name) = 0;
  // Also takes the games' numbers.
  virtual void add_forfeits(const ForfeitRow& row) = 0;
};

}  // namespace inarow::tables
