// The small reads of PostgreSQL's tables, gathered into few round trips.
#pragma once

#include "server/store/postgres/connection.hpp"
#include "server/store/postgres/gathered.hpp"
#include "server/store/tables/reader.hpp"

namespace inarow::postgres {

// It keeps what it has read until `forget`.
class Reader final : public tables::Reader {
 public:
  explicit Reader(Connection& connection) : connection_(connection) {}

  void forget() { read_ = {}; }

  void expect_player(PlayerNumber player) override;
  void expect_announcement(TournamentNumber tournament) override { expect_entry(tournament, 0); }
  void expect_tournaments(const std::vector<TournamentNumber>& tournaments) override;
  void expect_entry(TournamentNumber tournament, std::int64_t sequence) {
    read_.entries.expect({tournament, sequence});
  }
  void expect_tournament_row(TournamentNumber tournament) { read_.tournaments.expect(tournament); }
  void expect_entrant_names(TournamentNumber tournament) { read_.entrants.expect(tournament); }
  // It fetches who they are, and expects those players.
  void expect_entrants(TournamentNumber tournament);
  void expect_list(const TournamentListQuery& query) { read_.lists.expect(query); }
  void expect_token(const std::string& token) { read_.tokens.expect(token); }
  void expect_games_of(PlayerNumber player) { read_.games_of.expect(player); }
  void expect_game(GameNumber game) { read_.games.expect(game); }
  void expect_forfeit(GameNumber game) { read_.forfeits.expect(game); }
  void expect_log(const tables::GameRow& row);
  void expect_variant(const stored::Variant& variant) { read_.variant_numbers.expect(variant); }

  tables::Counters counters() override;
  std::vector<std::string> banned_addresses() override;
  std::optional<std::int64_t> variant_number(const stored::Variant& variant) override;
  stored::Variant variant(std::int64_t number) override;
  std::optional<tables::GameRow> game_row(GameNumber game) override;
  std::string log_bytes(const tables::GameRow& row) override;
  std::vector<GameNumber> unfinished_games_of(PlayerNumber player) override;
  std::vector<GameNumber> games_with_offers_of(PlayerNumber player) override;
  std::vector<GameNumber> supervised_games() override;
  void visit_idle_games(std::int64_t before_unix_ms, const tables::Visit<GameNumber>& visit) override;
  void visit_timed_games(GameNumber after, const tables::Visit<GameNumber>& visit) override;
  std::optional<StoredPlayer> player_row(PlayerNumber player) override;
  std::optional<PlayerNumber> player_with_token(const std::string& token) override;
  PlayerNumber last_player() override;
  void visit_names(bool only_banned, const tables::Visit<PlayerNumber, std::string_view>& visit) override;
  std::vector<VariantRating> ratings(PlayerNumber player) override;
  std::optional<std::pair<Rating, std::int64_t>> rating(PlayerNumber player, std::int64_t variant) override;
  std::vector<std::int64_t> most_played_variants(PlayerNumber player) override;
  std::vector<Place> places(std::int64_t variant, bool bots, std::int64_t today) override;
  std::vector<Place> top_places(std::int64_t variant, std::optional<bool> bots, int limit,
                                std::int64_t today) override;
  std::int64_t ranking_changes() override;
  std::optional<tables::TournamentRow> tournament_row(TournamentNumber tournament) override;
  std::vector<TournamentNumber> unfinished_tournaments() override;
  std::vector<tables::TournamentRow> tournaments_of(const TournamentListQuery& query) override;
  std::optional<std::string> tournament_entry(TournamentNumber tournament, std::int64_t sequence) override;
  void visit_tournament_entries(TournamentNumber tournament, std::int64_t from,
                                const tables::Visit<std::int64_t, std::string_view>& visit) override;
  std::optional<std::string> entrant_name(TournamentNumber tournament, PlayerNumber player) override;
  std::optional<event::RosterLine> roster_line(TournamentNumber tournament, int line) override;
  std::optional<tables::ForfeitRow> forfeits_from(GameNumber game) override;
  std::map<std::int64_t, std::int64_t> count_forfeits(TournamentNumber tournament) override;

 private:
  struct GamesOfPlayer {
    std::vector<GameNumber> unfinished;
    std::vector<GameNumber> with_offers;
  };
  using Ratings = std::map<std::int64_t, std::pair<Rating, std::int64_t>>;  // by variant
  using Entrants = std::map<PlayerNumber, std::optional<std::string>>;
  using Entries = std::map<std::int64_t, std::string>;  // by sequence number

  const GamesOfPlayer& games_of(PlayerNumber player);
  const Ratings& ratings_of(PlayerNumber player);
  const Entrants& entrants_of(TournamentNumber tournament);

  struct Read {
    Gathered<stored::Variant, std::optional<std::int64_t>> variant_numbers;
    std::map<std::int64_t, stored::Variant> variants;  // of `ratings`
    Gathered<GameNumber, std::optional<tables::GameRow>> games;
    Gathered<GameNumber, std::string> log_parts;
    Gathered<GameNumber, std::optional<tables::ForfeitRow>> forfeits;
    Gathered<std::string, std::optional<PlayerNumber>> tokens;
    Gathered<PlayerNumber, std::optional<StoredPlayer>> players;
    Gathered<PlayerNumber, Ratings> ratings;
    Gathered<PlayerNumber, GamesOfPlayer> games_of;
    std::optional<std::int64_t> ranking_changes;
    Gathered<TournamentNumber, std::optional<tables::TournamentRow>> tournaments;
    Gathered<TournamentListQuery, std::vector<tables::TournamentRow>> lists;
    Gathered<TournamentNumber, Entries> logs;
    Gathered<std::pair<TournamentNumber, std::int64_t>, std::optional<std::string>> entries;
    Gathered<TournamentNumber, Entrants> entrants;
    Gathered<TournamentNumber, std::map<int, event::RosterLine>> rosters;
    std::set<TournamentNumber> wanted_whole;
  };

  Connection& connection_;
  Read read_;
};

// Sets the fields that are named as the columns of `variants`.
void set_variant(JsonRows& rows, const stored::Variant& variant);

// The first column of each row.
template <class Number>
std::vector<Number> numbers_in(const Table& rows) {
  std::vector<Number> numbers;
  for (const Row row : rows) numbers.push_back(row.integer<Number>(0));
  return numbers;
}

}  // namespace inarow::postgres
