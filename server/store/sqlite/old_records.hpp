// Deletes finished games and tournaments that are too old, in passes of small pages.
#pragma once

#include "server/play/ports/store.hpp"
#include "server/store/sqlite/connection.hpp"

namespace inarow::sqlite {

// A pass keeps to the dates that it began with, so that a tournament goes only after all of its games.
struct DeletionPass {
  Retention retention;
  std::int64_t after_end_order = 0;
  bool has_passed_games = false;
  bool is_complete = false;
};

// In a transaction, with the journal empty. Returns how far the pass has then come.
DeletionPass delete_next_page(Connection& connection, DeletionPass pass);

}  // namespace inarow::sqlite
