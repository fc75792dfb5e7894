// A time control as JSON has it: `initial_ms` with `increment_ms`, or `move_ms` alone.
#pragma once

#include <cstdint>
#include <optional>

#include "protocol/json/field_list.hpp"
#include "protocol/terms.hpp"

namespace inarow {

struct TimeFields {
  std::optional<std::int64_t> initial_ms;
  std::optional<std::int64_t> increment_ms;
  std::optional<std::int64_t> move_ms;
};
BOOST_DESCRIBE_STRUCT(TimeFields, (), (initial_ms, increment_ms, move_ms))

class JsonWriter;

void write_json(JsonWriter& json, const TimeControl& time);

TimeControl time_control_of(const TimeFields& fields);

}  // namespace inarow
