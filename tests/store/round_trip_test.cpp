// What is written is read back with every field equal.
#include <doctest/doctest.h>

#include "server/store/tables/tournaments.hpp"
#include "tests/store/backend.hpp"
#include "tests/store/every_field.hpp"

namespace inarow::testing {
namespace {

constexpr int samples = 100;

struct RoundTrip {
  std::mt19937_64 random{1};
  std::unique_ptr<Backend> backend = make_backend();
  Database& database = backend->database();
};

template <class Number, class Event>
Batch batch_of(Number number, const std::vector<Event>& log) {
  Batch batch;
  for (int sequence = 0; const Event& event : log)
    batch.add(LogChange<Number, Event>{number, sequence++, event});
  return batch;
}

TEST_CASE_FIXTURE(RoundTrip, "every field of every game event survives the journal and compaction") {
  for (int sample = 1; sample <= samples; ++sample) {
    const GameNumber number{sample};
    GameLog log;
    add_one_of_each(log, random);
    // These are its tournament's to store.
    std::get<event::Created>(log.front()).names = {};
    database.write(batch_of(number, log), sample);
    backend->compact_as_after_crash();
    const auto games = backend->compacted_games();
    REQUIRE(every_field(games->log(games->row(number).value())) == every_field(log));
  }
}

// Only the latest name of each player is kept, and the latest code of each line of the roster.
void make_names_agree(TournamentLog& log) {
  auto& roster = std::get<event::Announced>(log.front()).roster;
  std::int64_t last_player = 0;
  for (TournamentEvent& event : log) {
    const auto give_own_player = [&](auto& happening) {
      if constexpr (requires { happening.player, happening.name; })
        happening.player = PlayerNumber{++last_player};
    };
    std::visit(give_own_player, event);
    if (auto* issued = std::get_if<event::CodeIssued>(&event)) {
      issued->roster_line = static_cast<int>(roster.size());
      roster.push_back({"Ada", issued->code});
    }
  }
}

TEST_CASE_FIXTURE(RoundTrip, "every field of every tournament event survives") {
  for (int sample = 1; sample <= samples; ++sample) {
    const TournamentNumber number{sample};
    TournamentLog log;
    add_one_of_each(log, random);
    std::get<event::Announced>(log.front()).id.number = number;
    make_names_agree(log);
    database.write(batch_of(number, log), sample);
    REQUIRE(every_field(tables::read_tournament_log(backend->compacted_games()->reader(), number)) ==
            every_field(log));
  }
}

TEST_CASE_FIXTURE(RoundTrip, "every field of a player and their ratings survives") {
  for (int sample = 1; sample <= samples; ++sample) {
    StoredPlayer player;
    fill_every_field(player, random);
    player.id.number = PlayerNumber{sample};
    player.erased = false;  // or the token and ratings would go
    const std::string token = fmt::format("token {}", sample);
    database.write({.players = {{player, token}}}, sample);
    REQUIRE(every_field(database.load({.logins = {token}}).players.at(player.id.number)) ==
            every_field(player));
  }
}

}  // namespace
}  // namespace inarow::testing
