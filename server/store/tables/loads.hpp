// Reading logs and players back, for `play`.
#pragma once

#include "server/store/tables/load_builder.hpp"
#include "server/store/tables/read_failures.hpp"

namespace inarow::tables {

// The journal must be empty. Throws stored::Damaged if anything that it needs is.
Recovered load_unfinished(CurrentGames& games);

class Loader {
 public:
  Loader(CurrentGames& games, ReadFailures& failures)
      : reader_(games.reader()), failures_(failures), games_(games) {}

  // As `Database::load`. The idle page goes by the dates in games' rows, so it needs a compaction first.
  Loaded load(const Wanted& wanted);

 private:
  // Runs `read` by itself, and keeps all that it adds or nothing. Returns which.
  bool attempt(LoadBuilder& builder, std::string_view subject, const std::function<void()>& read);
  void add_login(LoadBuilder& builder, const std::string& token);
  void add_player_with_games(LoadBuilder& builder, PlayerNumber player);
  void add_player_with_offers(LoadBuilder& builder, PlayerNumber player);

  // Each gives the first games that a page may take, and one more if there is one.
  std::vector<GameNumber> idle_games(std::int64_t before_unix_ms);
  std::vector<GameNumber> timed_games(GameNumber after);
  // Returns the last game that it came to, unless that is the last of `games`.
  std::optional<GameNumber> add_page(LoadBuilder& builder, const std::vector<GameNumber>& games);
  [[nodiscard]] bool is_passed_over(GameNumber game) const;

  Reader& reader_;
  ReadFailures& failures_;
  CurrentGames& games_;
  // How often each game has failed a page. One that cannot be read must not hold up those after it.
  std::map<GameNumber, int> page_failures_;
};

}  // namespace inarow::tables
