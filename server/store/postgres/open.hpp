// The way in to the PostgreSQL store, which shows nothing of libpq.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "server/store/shared_database.hpp"

namespace inarow::postgres {

bool is_url(std::string_view text);

// Makes or migrates the schema if need be. Throws std::runtime_error with one line for the user, which never
// holds the password. The result must outlive each `Database` that it opens. Those answer queries on the
// connection of its `queries()`, and their `load` may throw `Deposed` too.
std::unique_ptr<SharedDatabase> open(const std::string& url, NodeId node);

}  // namespace inarow::postgres
