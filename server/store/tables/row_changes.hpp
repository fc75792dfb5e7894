// What the journal's events do to the columns that find their games, worked out in memory.
#pragma once

#include <map>

#include "server/store/tables/reader.hpp"

namespace inarow::tables {

struct ChangedGame {
  GameRow row;
  std::optional<Status> stored_status;  // nothing for a new game
  bool changed_players = false;         // in its seats or its offer
};

// Whether the entry may do more than lengthen its game's log.
bool changes_columns(const stored::GameEntry& entry);

// Adds to `row.log`. If that had grown long, it is first taken out and counted, and is returned to be stored
// as the last part.
std::optional<std::string> append_to_log(GameRow& row, const stored::GameEntry& entry);

// Adds a finished game to the results of the player on that side.
void count_result(ResultCounts& counts, Side side, Result result);

// Valid until the journal is next compacted.
class RowChanges {
 public:
  explicit RowChanges(Reader& reader) : reader_(reader), counters_(reader.counters()) {}
  virtual ~RowChanges() = default;

  // Entries come in the journal's order. Returns the game's row, whose log is left as it was. It is null
  // for a game that was deleted as too old while its room was still in memory.
  GameRow* apply(GameNumber number, const stored::GameEntry& entry);

  [[nodiscard]] const std::map<GameNumber, ChangedGame>& games() const { return games_; }
  [[nodiscard]] Counters counters() const;

 private:
  virtual std::int64_t number_of(const stored::Variant& variant) = 0;
  // Each makes the game the newest in that list of both its players.
  virtual void add_started(GameRow& row) = 0;
  virtual void add_ended(GameRow& row) = 0;

  GameRow* row_for(GameNumber number, const stored::GameEntry& entry);
  void create(GameRow& row, const stored::Created& created);
  void join(GameRow& row, const stored::Joined& joined);
  void start_if_seated(GameRow& row);
  void exchange_seats(GameNumber number);
  void set_rematch_offer(GameNumber number, std::optional<Side> side);
  void end(GameRow& row, Result result);

  Reader& reader_;
  Counters counters_;
  std::map<stored::Variant, std::int64_t> variants_;
  std::map<GameNumber, ChangedGame> games_;
};

}  // namespace inarow::tables
