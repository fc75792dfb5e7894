// The small reads that a kind of database must have, from which the rest of this folder makes loads and
// answers.
#pragma once

#include <functional>
#include <map>

#include "server/play/ports/history.hpp"
#include "server/store/records/damaged.hpp"
#include "server/store/records/records.hpp"
#include "server/store/tables/rows.hpp"

namespace inarow::tables {

// Returns whether to go on.
template <class... Value>
using Visit = std::function<bool(Value...)>;

// It shows games as compaction left them. `CurrentGames` adds the journal.
class Reader {
 public:
  // Nothing limits how many a player is made: a popular bot may never answer one.
  static constexpr int max_rematch_offers = 20;
  static constexpr int tournaments_a_page = 50;

  virtual ~Reader() = default;

  // These say what is about to be read, so that a distant database can fetch it all at once.
  virtual void expect_player(PlayerNumber /*player*/) {}
  virtual void expect_announcement(TournamentNumber /*tournament*/) {}
  virtual void expect_tournaments(const std::vector<TournamentNumber>& /*tournaments*/) {}

  virtual Counters counters() = 0;
  virtual std::vector<std::string> banned_addresses() = 0;
  // Nothing if no game or rating ever had this variant.
  virtual std::optional<std::int64_t> variant_number(const stored::Variant& variant) = 0;
  virtual stored::Variant variant(std::int64_t number) = 0;

  virtual std::optional<GameRow> game_row(GameNumber game) = 0;
  // The log's parts and the row's own, joined.
  virtual std::string log_bytes(const GameRow& row) = 0;
  virtual std::vector<GameNumber> unfinished_games_of(PlayerNumber player) = 0;
  // All offers by the player, all challenges to them, and the newest few of the rematch offers to them.
  virtual std::vector<GameNumber> games_with_offers_of(PlayerNumber player) = 0;
  // The unfinished games that a walking-away rule can end.
  virtual std::vector<GameNumber> supervised_games() = 0;
  // Of the others: the longest idle first, and those being played with a clock in order of number.
  virtual void visit_idle_games(std::int64_t before_unix_ms, const Visit<GameNumber>& visit) = 0;
  virtual void visit_timed_games(GameNumber after, const Visit<GameNumber>& visit) = 0;

  // Without ratings.
  virtual std::optional<StoredPlayer> player_row(PlayerNumber player) = 0;
  virtual std::optional<PlayerNumber> player_with_token(const std::string& token) = 0;
  virtual PlayerNumber last_player() = 0;
  // Newest first: the banned, or else all who are not erased.
  virtual void visit_names(bool only_banned, const Visit<PlayerNumber, std::string_view>& visit) = 0;

  virtual std::vector<VariantRating> ratings(PlayerNumber player) = 0;
  // With the date of the last game that it counts.
  virtual std::optional<std::pair<Rating, std::int64_t>> rating(PlayerNumber player,
                                                                std::int64_t variant) = 0;
  // The first `Profile::max_ratings`.
  virtual std::vector<std::int64_t> most_played_variants(PlayerNumber player) = 0;
  // Both are in order, and leave out the banned. `today` is counted from 1970.
  virtual std::vector<Place> places(std::int64_t variant, bool bots, std::int64_t today) = 0;
  virtual std::vector<Place> top_places(std::int64_t variant, std::optional<bool> bots, int limit,
                                        std::int64_t today) = 0;
  // How often ratings have left the leaderboards or come back.
  virtual std::int64_t ranking_changes() = 0;

  virtual std::optional<TournamentRow> tournament_row(TournamentNumber tournament) = 0;
  virtual std::vector<TournamentNumber> unfinished_tournaments() = 0;
  // Newest first: a page, and one more if there is one.
  virtual std::vector<TournamentRow> tournaments_of(const TournamentListQuery& query) = 0;
  virtual std::optional<std::string> tournament_entry(TournamentNumber tournament, std::int64_t sequence) = 0;
  // Gives each entry's sequence number and bytes, in order.
  virtual void visit_tournament_entries(TournamentNumber tournament, std::int64_t from,
                                        const Visit<std::int64_t, std::string_view>& visit) = 0;
  // Nothing while it follows the player's own name.
  virtual std::optional<std::string> entrant_name(TournamentNumber tournament, PlayerNumber player) = 0;
  virtual std::optional<event::RosterLine> roster_line(TournamentNumber tournament, int line) = 0;
  // The last run that begins at or before the game.
  virtual std::optional<ForfeitRow> forfeits_from(GameNumber game) = 0;
  // How many games each of a tournament's `Forfeited` events stands for, by sequence number.
  virtual std::map<std::int64_t, std::int64_t> count_forfeits(TournamentNumber tournament) = 0;

  // For a player whom a stored row names.
  StoredPlayer player(PlayerNumber number) {
    auto row = player_row(number);
    if (!row) throw stored::Damaged("a stored game names a player who is missing");
    return std::move(*row);
  }

  bool has_player(PlayerId id) {
    const auto row = player_row(id.number);
    return row && row->id == id;
  }

  bool has_tournament(TournamentId id) {
    const auto row = tournament_row(id.number);
    return row && row->id == id;
  }
};

}  // namespace inarow::tables
