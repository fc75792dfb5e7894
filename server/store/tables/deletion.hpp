// Chooses which finished games are too old to keep, in passes of small pages.
#pragma once

#include "server/store/tables/reader.hpp"

namespace inarow::tables {

// A pass keeps to the dates that it began with, so that a tournament goes only after all of its games.
struct DeletionPass {
  // Everyone's next commit waits for a page, which ends on reaching either.
  static constexpr int max_games_a_page = 200;
  static constexpr int max_events_a_page = 10'000;

  Retention retention;
  std::int64_t after_end_order = 0;
  bool has_passed_games = false;
  bool is_complete = false;
};

// Takes the pass through a page of the started games, by the order of ends, as far as the first that is too
// young. `next_ended` gives the first after an `end_order`.
void choose_old_games(Reader& reader, DeletionPass& pass,
                      const std::function<std::optional<GameNumber>(std::int64_t)>& next_ended,
                      const std::function<void(const GameRow&)>& remove);

}  // namespace inarow::tables
