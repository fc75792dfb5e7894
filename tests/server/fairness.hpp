// Holds every charge to a clock, and every time-out, to the time in which that side could really have acted.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "tests/server/announcements.hpp"
#include "tests/server/rig.hpp"

namespace inarow::testing {

// It keeps its own count of fair time, from what the test does and never from the server's clocks.
// `check` throws on a violation.
class Fairness {
 public:
  // Only the first `shortest_stall` of a commit counts, and none of an outage.
  void pass(Duration time, bool is_committing, bool storage_works);
  void pause(Duration time);
  void crash();

  void said(ConnectionId connection, const Heard& request);
  void hear(ConnectionId connection, const Heard& message);
  void closed(ConnectionId connection);
  void login_failed(const std::string& token);

  void check(const Batch& handed_over);
  void written() { before_batch_.clear(); }

  [[nodiscard]] const Sightings& sightings() const { return sightings_; }

 private:
  struct Seat {
    std::optional<PlayerNumber> player;
    std::int64_t remaining_ms = 0;
    Duration excused_until{};
    bool server_knows_token = false;
    bool has_moved = false;
  };

  struct Game {
    event::Created origin;
    BySide<Seat> seats;
    int moves = 0;
    Duration turn_began{};
    bool is_over = false;
    std::optional<Choice> last_choice;

    [[nodiscard]] Side turn() const;
    [[nodiscard]] bool both_have_moved() const { return seats.x.has_moved && seats.o.has_moved; }
  };

  // A connection that has said hello with a token, or been welcomed.
  struct Login {
    PlayerNumber player{};
    Duration since{};
    bool welcomed = false;
  };

  void on(Game& game, const event::Created& created);
  void on(Game& game, const event::Joined& joined);
  void on(Game& game, const event::Moved& moved);
  void on(Game& game, const event::Chose& chose);
  void on(Game& game, const event::TookBack& took_back);
  void on(Game& game, const event::Ended& ended);
  void on(Game& /*game*/, const auto& /*offer*/) {}

  void end_turn(Game& game, std::int64_t remaining_ms);
  // The longest that the side to move can have had.
  [[nodiscard]] Duration time_to_move(const Game& game) const;
  void check_offline(const Game& game) const;
  void check_expiry(const Game& game) const;
  void end_excuses(const Login& login);

  Policy policy_;
  Duration now_{};
  Duration commit_has_taken_{};
  std::optional<Duration> crashed_at_;
  std::map<GameNumber, Game> games_;
  std::map<GameNumber, std::optional<Game>> before_batch_;  // to go back to, if it is never written
  std::map<std::string, PlayerNumber> players_;             // by token
  std::map<ConnectionId, Login> logins_;
  std::map<PlayerNumber, Duration> left_at_;
  std::set<PlayerNumber> failed_logins_;
  Sightings sightings_;
};

}  // namespace inarow::testing
