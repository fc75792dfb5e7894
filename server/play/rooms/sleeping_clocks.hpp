// Keeps the long clocks of games that everyone has left, so that their rooms can leave memory.
#pragma once

#include <map>
#include <unordered_map>

#include "server/play/policy.hpp"
#include "server/play/question.hpp"
#include "server/play/rooms/rooms.hpp"

namespace inarow {

// A game is loaded again when its clock runs out. After a restart no clock is known, so each timed game that
// start-up left in the store is loaded once, a few at a time.
class SleepingClocks {
 public:
  SleepingClocks(const Moment& now, const Policy& policy, CommitQueue& commits, Timers& timers, Rooms& rooms)
      : now_(now),
        policy_(policy),
        commits_(commits),
        rooms_(rooms),
        alarm_(timers, notice::SleepingClocksAlarm{}) {}

  // Returns whether the room may now leave memory, as far as its clock goes.
  bool take_over(const LiveRoom& room);
  // When the game's turn began or will begin, if its clock is here.
  std::optional<Instant> hand_back(GameNumber game);

  // Asks for the next few games.
  void load_due();
  void committed(BatchNumber batch, const Loaded& loaded);

  // The position's clock, less the time used if it is running here.
  [[nodiscard]] std::optional<message::Clock> clock_of(const StoredPosition& position) const;
  [[nodiscard]] std::size_t size() const { return sleepers_.size(); }

 private:
  using Schedule = std::multimap<Instant, GameId>;

  struct Sleeper {
    Instant turn_starts;
    Schedule::iterator next_load;
    int ply = 0;
    std::optional<Phase> phase;
    int loads_asked = 0;
  };

  void load_or_give_up(GameId game);

  const Moment& now_;
  const Policy& policy_;
  CommitQueue& commits_;
  Rooms& rooms_;
  Alarm alarm_;
  std::unordered_map<GameNumber, Sleeper> sleepers_;
  Schedule schedule_;
  std::optional<GameNumber> unknown_after_ = GameNumber{0};
  BatchNumber asked_in_ = 0;
};

}  // namespace inarow
