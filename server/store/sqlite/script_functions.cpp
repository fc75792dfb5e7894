#include "server/store/sqlite/script_functions.hpp"

#include <sqlite3.h>

#include "server/store/records/damaged.hpp"
#include "server/store/records/encoding.hpp"

namespace inarow::sqlite {
namespace {

void has_clock(sqlite3_context* context, int /*count*/, sqlite3_value** arguments) {
  const auto* bytes = static_cast<const char*>(sqlite3_value_blob(arguments[0]));
  const auto size = static_cast<std::size_t>(sqlite3_value_bytes(arguments[0]));
  try {
    const std::vector<stored::GameEntry> entries = stored::decode_game_entries({bytes, size});
    const auto* created = entries.empty() ? nullptr : std::get_if<stored::Created>(&entries.front().record);
    sqlite3_result_int(context, created != nullptr && created->settings.time ? 1 : 0);
  } catch (const stored::Damaged&) {
    sqlite3_result_int(context, 0);
  } catch (const std::bad_alloc&) {
    sqlite3_result_error_nomem(context);
  }
}

}  // namespace

void add_script_functions(Connection& connection) {
  connection.handle().createFunction("has_clock", 1, true, nullptr, has_clock);
}

}  // namespace inarow::sqlite
