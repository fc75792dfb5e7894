// One tournament as its log leaves it: status, roster, entrants, rounds and results.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/play/events/name_change.hpp"
#include "server/play/events/tournament_events.hpp"
#include "server/play/tournaments/scoreboard.hpp"

namespace inarow {

// An entrant's part in one round of a Swiss.
struct RoundPairing {
  int round = 0;
  EntrantIndex opponent = 0;
  Side first_side = Side::x;
};

struct Entrant {
  PlayerNumber player{};
  std::optional<int> roster_line;
  std::optional<std::string> name;  // unset while it goes by the player's own
  std::vector<PlayerId> former_players;
  std::optional<EntrantState> gone;  // `left` or `removed`
  // It did not come to the games that were last due.
  bool has_forfeited = false;
  std::vector<RoundPairing> pairings;
  std::optional<int> bye_round;
};

class TournamentState {
 public:
  // `announced` must then be applied as the first event.
  explicit TournamentState(event::Announced announced) : origin_(std::move(announced)) {}
  static TournamentState replay(const TournamentLog& log);

  // The only way that a tournament's state changes. The event must be legal.
  void apply(const TournamentEvent& event);
  // But for names, which are no part of the log. Returns whether it changed one.
  bool replace_name(const NameChange& change);
  // Whether the change is for this tournament's entries and games.
  [[nodiscard]] bool takes(const NameChange& change) const {
    return change.erased_name || origin_.roster.empty();
  }

  // With the roster's latest codes.
  [[nodiscard]] const event::Announced& origin() const { return origin_; }
  [[nodiscard]] TournamentId id() const { return origin_.id; }
  [[nodiscard]] int event_count() const { return event_count_; }
  [[nodiscard]] TournamentStatus status() const { return status_; }
  [[nodiscard]] bool is_finished() const { return status_ == TournamentStatus::finished; }
  [[nodiscard]] bool is_under_way() const { return status_ != TournamentStatus::open && !is_finished(); }
  [[nodiscard]] std::optional<PausedBy> paused_by() const { return paused_by_; }
  // When it was announced, or last changed its status or had a result.
  [[nodiscard]] std::int64_t active_unix_ms() const { return active_unix_ms_; }

  [[nodiscard]] const std::vector<Entrant>& entrants() const { return entrants_; }
  // The entry that the player holds now.
  [[nodiscard]] std::optional<EntrantIndex> index_of(PlayerNumber player) const;
  // The same, or one that was taken over from them after the start.
  [[nodiscard]] std::optional<EntrantIndex> index_ever_of(PlayerNumber player) const;
  [[nodiscard]] std::optional<EntrantIndex> index_on_roster(int line) const;
  // Has entered, and has neither left nor been removed.
  [[nodiscard]] bool is_in(PlayerNumber player) const;
  [[nodiscard]] bool was_removed(PlayerNumber player) const;
  [[nodiscard]] bool was_removed_from_roster(int line) const;

  [[nodiscard]] const Scoreboard& scoreboard() const { return scoreboard_; }
  // With a bye, which scores as winning a pairing's games.
  [[nodiscard]] int half_points(EntrantIndex entrant) const;

  // These are for a format with rounds.
  [[nodiscard]] int round() const { return round_; }
  [[nodiscard]] std::optional<int> round_if_any() const {
    return round_ > 0 ? std::optional(round_) : std::nullopt;
  }
  [[nodiscard]] int rounds_left() const { return origin_.rounds - round_; }
  [[nodiscard]] int games_paired() const { return games_paired_; }

 private:
  struct Removal {
    PlayerNumber player{};
    std::optional<int> roster_line;
  };

  void on(const event::Announced& announced) { active_unix_ms_ = announced.unix_ms; }
  void on(const event::Entered& entered);
  void on(const event::TookOver& took_over);
  void on(const event::Named& named);
  void on(const event::CodeIssued& issued);
  void on(const event::Withdrew& withdrew);
  void on(const event::StatusChanged& changed);
  void on(const event::Paired& paired);
  void on(const event::Played& played);
  void on(const event::Forfeited& forfeited);
  // Throws if there is none, as only a damaged log would have it.
  [[nodiscard]] EntrantIndex known_index(PlayerNumber player) const;

  event::Announced origin_;
  int event_count_ = 0;
  TournamentStatus status_ = TournamentStatus::open;
  std::optional<PausedBy> paused_by_;
  std::int64_t active_unix_ms_ = 0;
  std::vector<Entrant> entrants_;
  std::vector<Removal> removals_;
  std::map<int, PlayerNumber> latest_on_roster_;  // by line, even if they have left
  Scoreboard scoreboard_;
  int round_ = 0;
  int games_paired_ = 0;
};

}  // namespace inarow
