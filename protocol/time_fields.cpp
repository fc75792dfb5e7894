#include "protocol/time_fields.hpp"

#include "protocol/json/write_fields.hpp"

namespace inarow {

void write_json(JsonWriter& json, const TimeControl& time) {
  const TimeFields fields =
      time.per_move ? TimeFields{.move_ms = time.initial_ms}
                    : TimeFields{.initial_ms = time.initial_ms, .increment_ms = time.increment_ms};
  json.object([&] { write_fields(json, fields); });
}

TimeControl time_control_of(const TimeFields& fields) {
  return {.initial_ms = fields.move_ms.value_or(fields.initial_ms.value_or(0)),
          .increment_ms = fields.increment_ms.value_or(0),
          .per_move = fields.move_ms.has_value()};
}

}  // namespace inarow
