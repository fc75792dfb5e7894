#include "server/store/sqlite/address_bans.hpp"

namespace inarow::sqlite {

void write_address_ban(Connection& connection, const AddressBan& ban) {
  if (ban.banned) {
    connection.run("REPLACE INTO banned_addresses (range) VALUES (?)", ban.range.text());
  } else {
    connection.run("DELETE FROM banned_addresses WHERE range = ?", ban.range.text());
  }
}

}  // namespace inarow::sqlite
