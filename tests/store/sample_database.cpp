#include "tests/store/sample_database.hpp"

#include <utility>

namespace inarow::testing {

Numbers all_pages(Database& database, GameQuery query) {
  Numbers numbers;
  do {
    const GamePage page = database.games(query);
    for (const auto& state : page.games) numbers.push_back(value_of(state.game.number));
    query.cursor = page.next;
  } while (query.cursor);
  return numbers;
}

SampleDatabase::SampleDatabase(std::unique_ptr<Backend> empty) : backend(std::move(empty)) {
  for (std::int64_t number = 11; number <= 14; ++number)
    batch.players.push_back({{player_id(number), "Player"}});
  write();
}

std::int64_t SampleDatabase::create(Seats seats, event::Created created) {
  const std::int64_t game = std::ssize(event_counts_) + 1;
  created.id = game_id(game);
  for (const Side side : sides) {
    if (seats[side]) created.seats[side] = PlayerNumber{*seats[side]};
  }
  add(game, created);
  return game;
}

void SampleDatabase::add(std::int64_t game, const GameEvent& event) {
  batch.add(GameChange{GameNumber{game}, event_counts_[game]++, event});
}

void SampleDatabase::add_finished_games(int count, Seats seats) {
  for (int game = 0; game < count; ++game) add(create(seats), event::Ended{Result::x, Reason::resign});
}

std::int64_t SampleDatabase::add_long_game(int moves, event::Created created) {
  created.settings.rules = {100, 100};
  const std::int64_t game = create({11, 12}, created);
  for (int ply = 0; ply < moves; ++ply) add(game, event::Moved{{ply / 99, ply % 99}});
  return game;
}

void SampleDatabase::add_to_cup(const TournamentEvent& event) {
  batch.add(TournamentChange{cup.number, cup_events_++, event});
}

void SampleDatabase::start_cup(event::Announced announced) {
  announced.id = cup;
  announced.host = PlayerNumber{11};
  add_to_cup(announced);
  for (std::int64_t number = 11; number <= 14; ++number) add_to_cup(event::Entered{PlayerNumber{number}});
  add_to_cup(event::StatusChanged{.status = TournamentStatus::running});
}

void SampleDatabase::damage_games(const std::string& condition) {
  backend->run_script("UPDATE games SET log = " + backend->nonsense() + " WHERE " + condition);
}

void SampleDatabase::write() { database.write(std::exchange(batch, {}), ++last_batch_); }

void SampleDatabase::write_and_compact() {
  write();
  database.compact();
}

}  // namespace inarow::testing
