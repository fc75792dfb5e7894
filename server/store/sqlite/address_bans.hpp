// The banned ranges of addresses.
#pragma once

#include "server/play/ports/store.hpp"
#include "server/store/sqlite/connection.hpp"

namespace inarow::sqlite {

void write_address_ban(Connection& connection, const AddressBan& ban);

}  // namespace inarow::sqlite
