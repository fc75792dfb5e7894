// Checks that a database is ours and usable, and brings its schema up to date.
#pragma once

#include "server/store/postgres/connection.hpp"
#include "server/store/postgres/schema.hpp"

namespace inarow::postgres {

// Comes first in a transaction, and keeps out other nodes that are starting until that ends. It makes or
// migrates the schema, which it refuses to do while a node of an older version lives. Returns the version
// that it found, which is 0 for an empty schema.
int set_up(Connection& connection, Scripts scripts = migrations());

// After `set_up`. Returns false if a node lives. Otherwise none can lead until the transaction ends.
bool shut_out_nodes(Connection& connection);

// For a node's connections, since the schema may have changed while it was cut off.
void check_version(Connection& connection, Scripts scripts = migrations());

// Runs `work`, and throws std::runtime_error with the database's name before the cause if it fails.
void about_database(const Url& url, const std::function<void()>& work);

}  // namespace inarow::postgres
