// A batch's changes other than its game events, as the list that the schema's `apply_changes` works through.
#pragma once

#include "server/store/postgres/connection.hpp"
#include "server/store/tables/tournament_writer.hpp"

namespace inarow::postgres {

class Changes final : public tables::TournamentWriter {
 public:
  // Adds all but the changes of name.
  void add_batch(const Batch& batch);
  // Leaves titles and rosters to `erase_name`.
  void add_name_change(const NameChange& change);

  // Gives what has been added since it was last asked, if anything.
  std::optional<JsonRows> take();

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
  JsonRows& add(std::string_view kind);
  JsonRows& add(std::string_view kind, TournamentNumber tournament) {
    return add(kind).set("tournament", tournament);
  }
  void add_player_change(const PlayerChange& change);

  JsonRows rows_;
};

// The batch's game events as a row of the journal, unless it has none.
std::optional<std::string> journal_row(const Batch& batch);

// Writes a batch in several steps, since an erasure must read the tournaments that it has just changed. Call
// it inside a transaction.
void write_with_erasures(Connection& connection, const Batch& batch);

}  // namespace inarow::postgres
