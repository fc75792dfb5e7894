// One tournament as its log leaves it: status, entrants, and who has played whom.
#pragma once

#include <optional>
#include <vector>

#include "server/play/events/tournament_events.hpp"

namespace inarow {

// An entrant's position in the order of entry, which is fixed from the start on.
using EntrantIndex = std::size_t;

struct Entrant {
  PlayerNumber player{};
  std::optional<EntrantState> gone;  // `left` or `removed`
  int wins = 0;
  int draws = 0;
  int losses = 0;

  [[nodiscard]] int games() const { return wins + draws + losses; }
};

// One entrant's games against another.
struct Meetings {
  int played = 0;
  int half_points = 0;
};

class TournamentState {
 public:
  // `announced` must then be applied as the first event.
  explicit TournamentState(event::Announced announced) : origin_(std::move(announced)) {}
  static TournamentState replay(const TournamentLog& log);

  // The only way that a tournament's state changes. The event must be legal.
  void apply(const TournamentEvent& event);

  [[nodiscard]] const event::Announced& origin() const { return origin_; }
  [[nodiscard]] TournamentId id() const { return origin_.id; }
  [[nodiscard]] int event_count() const { return event_count_; }
  [[nodiscard]] TournamentStatus status() const { return status_; }
  [[nodiscard]] bool is_finished() const { return status_ == TournamentStatus::finished; }
  [[nodiscard]] std::optional<PausedBy> paused_by() const { return paused_by_; }
  // When it was announced, or last changed its status.
  [[nodiscard]] std::int64_t status_unix_ms() const { return status_unix_ms_; }

  [[nodiscard]] const std::vector<Entrant>& entrants() const { return entrants_; }
  [[nodiscard]] std::optional<EntrantIndex> index_of(PlayerNumber player) const;
  // Has entered, and has neither left nor been removed.
  [[nodiscard]] bool is_in(PlayerNumber player) const;
  [[nodiscard]] bool was_removed(PlayerNumber player) const;

  [[nodiscard]] int games_played() const { return games_played_; }
  [[nodiscard]] Meetings meetings(EntrantIndex entrant, EntrantIndex opponent) const;

 private:
  void on(const event::Announced& announced) { status_unix_ms_ = announced.unix_ms; }
  void on(const event::Entered& entered);
  void on(const event::Withdrew& withdrew);
  void on(const event::StatusChanged& changed);
  void on(const event::Played& played);
  void on(const event::Forfeited& forfeited);
  void count(BySide<PlayerNumber> players, Result result, int games);

  event::Announced origin_;
  int event_count_ = 0;
  TournamentStatus status_ = TournamentStatus::open;
  std::optional<PausedBy> paused_by_;
  std::int64_t status_unix_ms_ = 0;
  std::vector<Entrant> entrants_;
  std::vector<PlayerNumber> removed_;
  std::vector<Meetings> meetings_;  // a square, from the start on
  int games_played_ = 0;
};

}  // namespace inarow
