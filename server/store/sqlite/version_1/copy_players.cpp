#include "server/store/sqlite/version_1/copy_players.hpp"

#include "server/store/sqlite/variants.hpp"
#include "server/store/sqlite/version_1/conversion.hpp"
#include "server/store/sqlite/version_1/progress.hpp"

namespace inarow::sqlite::version_1 {

void copy_players(Connection& from, Connection& to) {
  Progress progress("copying players", from.integer("SELECT max(number) FROM players").value_or(0));
  for (Rows old = from.query("SELECT number, secret, token_sha256, name, bot FROM players"); old.next();) {
    to.run("INSERT INTO players (number, secret, token_sha256, name, bot) VALUES (?, ?, ?, ?, ?)",
           old.integer(0), old.integer(1), old.blob_or_null(2), std::string(old.bytes(3)), old.integer(4));
    progress.advance();
  }
}

void copy_ratings(Connection& from, Connection& to) {
  Rows old = from.query(
      "SELECT size, k, rule, player, bot, rating, deviation, volatility, games"
      " FROM ratings CROSS JOIN players ON number = player");
  while (old.next()) {
    const stored::Variant variant = variant_of(old.integer<int>(0), old.integer<int>(1), old.integer<int>(2));
    to.run(
        "INSERT INTO ratings (variant, player, bot, rating, deviation, volatility, games, rated_at)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, 0)",
        find_or_add_variant(to, variant), old.integer(3), old.integer(4), old.real(5), old.real(6),
        old.real(7), old.integer(8));
  }
}

}  // namespace inarow::sqlite::version_1
