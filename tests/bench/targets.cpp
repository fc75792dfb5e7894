// bench_targets DATABASE
// Makes a database of the costliest things that a request can name, and prints their ids and tokens as JSON.
#include <fmt/core.h>

#include <chrono>

#include "protocol/messages.hpp"
#include "server/play/time/time.hpp"
#include "server/store/sqlite/open.hpp"

namespace inarow::bench {
namespace {

constexpr int board_size = 100;
constexpr int cell_count = board_size * board_size;
constexpr int entrant_count = 128;

struct Account {
  PlayerId id;
  std::string token;
};
BOOST_DESCRIBE_STRUCT(Account, (), (id, token))

struct Hoarder {
  std::string token;
  std::vector<GameId> games;
};
BOOST_DESCRIBE_STRUCT(Hoarder, (), (token, games))

struct Host {
  std::string token;
  std::vector<TournamentId> tournaments;
};
BOOST_DESCRIBE_STRUCT(Host, (), (token, tournaments))

struct Targets {
  std::vector<Account> players;   // with no games or tournaments
  std::vector<Account> entrants;  // each is in every tournament
  std::vector<Hoarder> hoarders;  // each has twenty games that lack only their last move
  std::vector<Host> hosts;        // each has five open tournaments
  std::vector<GameId> finished_games;
  std::vector<TournamentId> finished_tournaments;
};
BOOST_DESCRIBE_STRUCT(Targets, (), (players, entrants, hoarders, hosts, finished_games, finished_tournaments))

template <class Struct>
void write_json(JsonWriter& json, const Struct& owner) {
  json.object([&] { write_fields(json, owner); });
}

// Fills the board with pairs of like marks, so that nobody gets five.
Cell drawn_move(int ply) {
  const int row = ply / board_size;
  const int turn = ply % board_size / 2;
  return {row, turn / 2 * 4 + turn % 2 + (row + ply) % 2 * 2};
}

class Builder {
 public:
  explicit Builder(const std::string& path) : database_(sqlite::open_file(path)) { database_->recover(); }

  Targets build() {
    constexpr int built_in_opponents = 3;
    for (int level = 0; level < built_in_opponents; ++level) add_player();
    for (int count = 0; count < 256; ++count) targets_.players.push_back(add_player());
    for (int count = 0; count < entrant_count; ++count) targets_.entrants.push_back(add_player());
    for (int count = 0; count < 4; ++count) add_hoarder();
    for (int count = 0; count < 100; ++count) add_finished_game();
    for (int count = 0; count < 38; ++count) add_host();
    for (int count = 0; count < 20; ++count) add_finished_tournament();
    for (int count = 0; count < 100'000; ++count) add_rated_bot(count);
    write();
    return targets_;
  }

 private:
  Account add_player() {
    const PlayerId id{PlayerNumber{++last_player_}};
    const std::string token = fmt::format("{:032}", last_player_);
    batch_.players.push_back({{id, fmt::format("Player {:025}", last_player_)}, token});
    return {id, token};
  }

  void add_rated_bot(int index) {
    add_player();
    StoredPlayer& player = batch_.players.back().player;
    player.bot = true;
    player.ratings = {{Rules{}, {.value = 1000 + index / 100.0, .deviation = 60, .games = 50}, unix_ms_}};
  }

  GameId add_game(PlayerNumber x, int moves) {
    const GameId id{GameNumber{++last_game_}};
    const Settings settings{.rules = {.size = board_size, .k = 5}};
    const PlayerNumber o = add_player().id.number;
    batch_.add({id.number, 0, event::Created{id, settings, GameKind::invited, {x, o}, unix_ms_}});
    for (int ply = 0; ply < moves; ++ply) {
      batch_.add({id.number, ply + 1, event::Moved{.cell = drawn_move(ply), .unix_ms = unix_ms_}});
    }
    return id;
  }

  void add_hoarder() {
    const Account account = add_player();
    Hoarder& hoarder = targets_.hoarders.emplace_back(Hoarder{account.token});
    while (hoarder.games.size() < 20) hoarder.games.push_back(add_game(account.id.number, cell_count - 1));
    write();
  }

  void add_finished_game() {
    const GameId id = add_game(add_player().id.number, cell_count);
    const event::Ended ended{.result = Result::draw, .reason = Reason::full, .unix_ms = unix_ms_};
    batch_.add({id.number, cell_count + 1, ended});
    targets_.finished_games.push_back(id);
    write();
  }

  TournamentId add_tournament(PlayerNumber host) {
    const TournamentId id{TournamentNumber{++last_tournament_}};
    sequence_ = 0;
    log(event::Announced{.id = id, .name = "Cup", .host = host, .unix_ms = unix_ms_});
    for (const Account& entrant : targets_.entrants) log(event::Entered{entrant.id.number});
    return id;
  }

  void add_host() {
    const Account account = add_player();
    Host& host = targets_.hosts.emplace_back(Host{account.token});
    while (host.tournaments.size() < 5) host.tournaments.push_back(add_tournament(account.id.number));
  }

  // Only its results are stored, since no route reads a tournament's games with it.
  void add_finished_tournament() {
    targets_.finished_tournaments.push_back(add_tournament(add_player().id.number));
    log(event::StatusChanged{.status = TournamentStatus::running, .unix_ms = unix_ms_});
    for (const Account& x : targets_.entrants) {
      for (const Account& o : targets_.entrants) {
        if (x.id == o.id) continue;
        log(event::Played{{GameNumber{++last_game_}}, {x.id, o.id}, Result::x, Reason::line});
      }
    }
    log(event::StatusChanged{.status = TournamentStatus::finished, .unix_ms = unix_ms_});
    write();
  }

  void log(const TournamentEvent& event) {
    batch_.tournaments.emplace_back(TournamentNumber{last_tournament_}, sequence_++, event);
  }

  void write() {
    database_->write(std::exchange(batch_, {}), ++last_batch_);
    database_->compact();
  }

  std::unique_ptr<Database> database_;
  std::int64_t unix_ms_ = whole_ms(std::chrono::system_clock::now().time_since_epoch());
  Targets targets_;
  Batch batch_;
  std::int64_t last_batch_ = 0;
  std::int64_t last_player_ = 0;
  std::int64_t last_game_ = 0;
  std::int64_t last_tournament_ = 0;
  int sequence_ = 0;  // in the latest tournament's log
};

}  // namespace
}  // namespace inarow::bench

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  fmt::print("{}\n", inarow::to_json(inarow::bench::Builder(arguments.at(0)).build()));
}
