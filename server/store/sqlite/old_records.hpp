// Deletes finished games and tournaments that are too old, in passes of small pages.
#pragma once

#include "server/play/ports/store.hpp"
#include "server/store/sqlite/connection.hpp"
#include "server/store/tables/deletion.hpp"

namespace inarow::sqlite {

using tables::DeletionPass;

// In a transaction, with the journal empty. Returns how far the pass has then come.
DeletionPass delete_next_page(Connection& connection, DeletionPass pass);

}  // namespace inarow::sqlite
