// What the two directions of a copy share: which tables it takes, and how it holds and blames each database.
#pragma once

#include <span>

#include "server/store/postgres/set_up.hpp"

namespace inarow::copy {

struct Table {
  std::string_view name;
  std::string_view columns;  // the key first
};

// Those that are the same in both kinds.
std::span<const Table> plain_tables();

// The columns of `games` that both kinds have.
inline constexpr std::string_view shared_game_columns =
    "number, secret, status, listed, expires, timed, variant, rated, result, active_at, end_order, x, o,"
    " offered_by, offered_to, events, parts, log";
inline constexpr std::string_view shared_counters =
    "last_game, last_end_order, last_tournament, ranking_changes";

// Runs `work` in one transaction, with the schema up to date and every node shut out. It is given the version
// that the schema had. `end` is COMMIT or ROLLBACK.
void hold_postgres(postgres::Connection& connection, const std::function<void(int)>& work,
                   const std::string& end);

// Runs `work`, and throws std::runtime_error with the name of whichever of the two failed before the cause.
void about_both(const std::string& path, const postgres::Url& url, const std::function<void()>& work);

}  // namespace inarow::copy
