#include "server/store/sqlite/address_bans.hpp"

#include "server/store/records/damaged.hpp"

namespace inarow::sqlite {

void write_address_ban(Connection& connection, const AddressBan& ban) {
  if (ban.banned) {
    connection.run("REPLACE INTO banned_addresses (range) VALUES (?)", ban.range.text());
  } else {
    connection.run("DELETE FROM banned_addresses WHERE range = ?", ban.range.text());
  }
}

std::vector<AddressRange> read_banned_addresses(Connection& connection) {
  std::vector<AddressRange> ranges;
  for (Rows rows = connection.query("SELECT range FROM banned_addresses"); rows.next();) {
    const auto range = AddressRange::parse(rows.bytes(0));
    if (!range) throw stored::Damaged("a banned range of addresses cannot be read");
    ranges.push_back(*range);
  }
  return ranges;
}

}  // namespace inarow::sqlite
