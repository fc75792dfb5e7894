// A database with four players, and short ways to fill it and list it.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "tests/store/backend.hpp"

namespace inarow::testing {

using Numbers = std::vector<std::int64_t>;
using Seats = BySide<std::optional<std::int64_t>>;

inline constexpr std::int64_t sample_secret = 7;
constexpr PlayerId player_id(std::int64_t number) { return {PlayerNumber{number}, sample_secret}; }
inline constexpr TournamentId cup{TournamentNumber{1}, sample_secret};
constexpr GameId game_id(std::int64_t number) { return {GameNumber{number}, sample_secret}; }

// The numbers of the games on all of a query's pages.
Numbers all_pages(Database& database, GameQuery query);

class SampleDatabase {
 public:
  // The players are 11 to 14.
  explicit SampleDatabase(std::unique_ptr<Backend> empty = make_backend());

  // These add to `batch`. Games are numbered from 1.
  std::int64_t create(Seats seats, event::Created created = {});
  void add(std::int64_t game, const GameEvent& event);
  void add_finished_games(int count, Seats seats);
  // A game on a board where nobody wins in this many moves.
  std::int64_t add_long_game(int moves, event::Created created = {});
  void add_to_cup(const TournamentEvent& event);
  // Announces `cup`, enters all four players and starts it.
  void start_cup(event::Announced announced = {});

  // Writes `batch`, and empties it.
  void write();
  void write_and_compact();

  Numbers listed(const GameQuery& query) { return all_pages(database, query); }
  std::int64_t steps_of(const std::function<void()>& work) { return backend->steps_of(work); }
  // Writes nonsense over the logs of the games that the SQL condition picks.
  void damage_games(const std::string& condition);

  std::unique_ptr<Backend> backend;
  Database& database = backend->database();
  Batch batch;

 private:
  std::int64_t last_batch_ = 0;
  std::map<std::int64_t, int> event_counts_;
  int cup_events_ = 0;
};

}  // namespace inarow::testing
