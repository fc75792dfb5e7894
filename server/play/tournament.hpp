// A round robin as its log leaves it: entrants, the games that each pair has left, and the standings.
#pragma once

#include <optional>
#include <vector>

#include "protocol/tournament_messages.hpp"
#include "server/play/events.hpp"

namespace inarow {

// The Elo difference that a score against the field suggests, and its 95% interval.
message::EloEstimate estimate_elo(int wins, int draws, int losses);

// Entrants are known by their place in the order of entry, which is fixed from the start on.
class Tournament {
 public:
  struct Entrant {
    Number player = 0;
    std::optional<EntrantState> gone;  // `left` or `removed`
    int wins = 0;
    int draws = 0;
    int losses = 0;

    [[nodiscard]] int games() const { return wins + draws + losses; }
  };

  explicit Tournament(event::Announced announced) : origin_(std::move(announced)) {}
  static Tournament replay(const TournamentLog& log);

  // The only way that a tournament changes. The event must be legal.
  void apply(const TournamentEvent& event);

  [[nodiscard]] const event::Announced& origin() const { return origin_; }
  [[nodiscard]] int event_count() const { return event_count_; }
  [[nodiscard]] TournamentStatus status() const { return status_.status; }
  [[nodiscard]] std::optional<PausedBy> paused_by() const { return status_.paused_by; }
  [[nodiscard]] const std::vector<Entrant>& entrants() const { return entrants_; }
  [[nodiscard]] std::optional<std::size_t> place_of(Number player) const;
  [[nodiscard]] bool was_removed(Number player) const;

  [[nodiscard]] int games_for(std::size_t entrant_count) const;
  [[nodiscard]] bool all_played() const { return games_played_ == games_for(entrants_.size()); }
  [[nodiscard]] int games_left(std::size_t a, std::size_t b) const;
  // The pair's next game, with its sides and opening.
  [[nodiscard]] event::Created next_game(std::size_t a, std::size_t b) const;

  // Best first. Each player's card, and the host's, has only the number of its id.
  [[nodiscard]] message::Tournament describe() const;

 private:
  // One entrant's games against another.
  struct Meetings {
    int played = 0;
    int half_points = 0;
  };

  void on(const event::Announced& /*announced*/) {}
  void on(const event::Entered& entered);
  void on(const event::Withdrew& withdrew);
  void on(const event::StatusChanged& changed);
  void on(const event::Played& played);

  [[nodiscard]] Meetings meetings(std::size_t a, std::size_t b) const;
  [[nodiscard]] message::Standing standing_of(std::size_t place) const;

  event::Announced origin_;
  int event_count_ = 0;
  event::StatusChanged status_;
  std::vector<Entrant> entrants_;
  std::vector<Number> removed_;
  std::vector<Meetings> meetings_;  // a square, from the start on
  int games_played_ = 0;
};

}  // namespace inarow
