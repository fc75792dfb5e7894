// The small reads of SQLite's tables, each one statement.
#pragma once

#include "server/store/sqlite/connection.hpp"
#include "server/store/tables/reader.hpp"

namespace inarow::sqlite {

class Reader final : public tables::Reader {
 public:
  explicit Reader(Connection& connection) : connection_(connection) {}

  [[nodiscard]] Connection& connection() const { return connection_; }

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
  Connection& connection_;
};

}  // namespace inarow::sqlite
