// Runs one tournament: starts its games, forfeits the absent, pauses, finishes and keeps everyone told.
#pragma once

#include <map>
#include <optional>

#include "server/play/audience.hpp"
#include "server/play/games.hpp"
#include "server/play/tournament.hpp"

namespace inarow {

class Director {
 public:
  // The tournament's players must be in memory. `wake` asks for a call to `settle`.
  Director(Context& context, Players& players, Games& games, Audience& audience, Tournament tournament,
           std::function<void()> wake);
  Director(const Director&) = delete;
  Director& operator=(const Director&) = delete;

  [[nodiscard]] const Tournament& tournament() const { return tournament_; }
  [[nodiscard]] message::Tournament describe() const;
  // Finished and committed, with everyone told.
  [[nodiscard]] bool is_done() const;

  // Sends the tournament as a request left it, without repeating itself to the asker straight after.
  void answer(const Session& session);

  void record(TournamentEvent event);
  void enter(const PlayerRef& player);
  void withdraw(Number player, bool removed);
  void finish();

  void game_started(Table& table);
  void game_ended(const Table& table, const event::Ended& ended);
  void player_changed(Number player, bool reconnected);
  void player_refused(Number player, const Refusal& refusal);
  // Downtime counts against nobody.
  void restart_grace();

  void settle();

 private:
  // What the log does not hold of an entrant.
  struct Attendance {
    PlayerRef player;
    Table* table = nullptr;
    int abandoned_in_a_row = 0;
    std::optional<message::LastError> last_error;
  };

  // Of those who have not left or been removed.
  struct Turnout {
    std::size_t entrants = 0;
    std::size_t offline = 0;
  };

  void changed();
  void follow(Player& player) const;
  void unfollow(Player& player) const;
  [[nodiscard]] EntrantState state_of(std::size_t place) const;
  [[nodiscard]] Turnout turnout() const;
  [[nodiscard]] bool has_live_games() const;

  void start_games();
  void deal_with_absentees();
  void forfeit_games_of(std::size_t place, const std::function<bool(std::size_t)>& forfeits);
  void publish(std::optional<ConnectionId> asker = {});

  Context& context_;
  Games& games_;
  Audience& audience_;
  Tournament tournament_;
  PlayerRef host_;
  std::map<Number, Attendance> attendance_;
  std::function<void()> wake_;
  Alarm alarm_;
  BatchNumber last_batch_ = 0;
  std::optional<Instant> stuck_since_;
  Instant quiet_until_;
  bool untold_ = false;
};

}  // namespace inarow
