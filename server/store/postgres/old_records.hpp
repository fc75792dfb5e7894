// Deletes finished games and tournaments that are too old, a page at a time.
#pragma once

#include "server/store/postgres/connection.hpp"
#include "server/store/tables/deletion.hpp"

namespace inarow::postgres {

// In a transaction, with the journal empty. Returns how far the pass has then come.
tables::DeletionPass delete_next_page(Connection& connection, tables::DeletionPass pass);

}  // namespace inarow::postgres
