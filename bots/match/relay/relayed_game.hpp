// One entrant's view of a game under way: it is kept here until a copy of the program is there to be shown
// it.
#pragma once

#include <optional>
#include <string>

#include "bots/match/options.hpp"
#include "protocol/messages.hpp"
#include "protocol/request.hpp"
#include "server/play/time/time.hpp"

namespace inarow::match {

class ProgramCopy;

class RelayedGame {
 public:
  // The program is shown clocks that have `hidden_time` less than the server's.
  RelayedGame(milliseconds first_move_time, milliseconds hidden_time)
      : first_move_time_(first_move_time), hidden_time_(hidden_time) {}

  // Each passes the message on, if the game has a copy.
  void take(message::State state);
  void take(message::Moved moved);
  void take(message::ClockChanged changed);

  // Null takes the game back.
  void give_to(ProgramCopy* copy);
  void show_state();

  // Whether the program has been due to make a move that no clock covers for too long. The server's own limit
  // cannot serve, since it would count the wait for a copy.
  bool is_first_move_overdue(Instant now);

  // False once there have been too many since the last move.
  bool count_request(const request::OnGame& request);

  [[nodiscard]] ProgramCopy* copy() const { return copy_; }
  [[nodiscard]] const message::State& state() const { return state_; }
  [[nodiscard]] bool has_acted() const { return has_acted_; }
  // Such as "row 3, column 0".
  [[nodiscard]] const std::string& last_attempt() const { return last_attempt_; }

  // Why the entrant resigned, once it has.
  std::optional<std::string> fault;

 private:
  void adjust(std::optional<message::Clock>& clock, std::optional<std::int64_t>& deadline_ms) const;
  void begin_turn();

  milliseconds first_move_time_;
  milliseconds hidden_time_;
  message::State state_;
  ProgramCopy* copy_ = nullptr;
  std::optional<Instant> turn_seen_at_;
  int requests_ = 0;
  bool has_acted_ = false;
  std::string last_attempt_;
};

}  // namespace inarow::match
