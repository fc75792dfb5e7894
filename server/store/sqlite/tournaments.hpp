// Writes tournaments' rows.
#pragma once

#include "server/store/sqlite/connection.hpp"
#include "server/store/tables/tournament_writer.hpp"

namespace inarow::sqlite {

class TournamentWriter final : public tables::TournamentWriter {
 public:
  explicit TournamentWriter(Connection& connection) : connection_(connection) {}

  void add_tournament(TournamentId id, const std::string& title) override;
  void set_title(TournamentNumber tournament, const std::string& title) override;
  void set_end(TournamentNumber tournament, std::optional<std::int64_t> unix_ms) override;
  void set_entry(TournamentNumber tournament, int sequence, const std::string& bytes) override;
  void add_player(TournamentNumber tournament, PlayerNumber player) override;
  void name_entrant(TournamentNumber tournament, PlayerNumber player,
                    const std::optional<std::string>& name) override;
  void set_roster_line(TournamentNumber tournament, int number, const event::RosterLine& line) override;
  void set_roster_code(TournamentNumber tournament, int line, const std::string& code) override;
  void name_whole_roster(TournamentNumber tournament, const std::string& name) override;
  void add_forfeits(const tables::ForfeitRow& row) override;

 private:
  Connection& connection_;
};

// Stores the event with its names, unless its tournament has been deleted.
void write_tournament_change(Connection& connection, const TournamentChange& change);

}  // namespace inarow::sqlite
