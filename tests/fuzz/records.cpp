// Any bytes give a record or a printable error, and any bytes as a name leave a written record intact.
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include <inarow/engine/judge.hpp>

#include "protocol/records/psq.hpp"
#include "protocol/records/record.hpp"

namespace inarow {
namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

void read_as_record(std::string_view bytes) {
  const Reading reading = read_record(bytes);
  if (const auto* error = std::get_if<RecordError>(&reading)) {
    require(!error->message.empty());
    require(std::ranges::none_of(error->message, [](unsigned char byte) { return byte < ' '; }));
    return;
  }
  const auto& record = std::get<Record>(reading);
  require(record.lines.size() == record.moves.size() && std::ranges::is_sorted(record.lines));
  require(record.size.value_or(1) >= 1 && record.size <= max_board_size && record.k.value_or(1) >= 1);
  const int size = std::min(record.size.value_or(3), 1000);
  judge(record.moves, {size, std::min(record.k.value_or(size), size), record.rule.value_or(Rule::freestyle)});
}

void write_as_names(std::string_view bytes) {
  const std::vector<Cell> moves{{0, 14}, {7, 3}};
  const Reading reading = read_record(write_psq(15, moves, bytes.substr(0, 128), bytes.substr(0, 8)));
  require(std::holds_alternative<Record>(reading) && std::get<Record>(reading).moves == moves);
}

}  // namespace
}  // namespace inarow

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  inarow::read_as_record(bytes);
  inarow::write_as_names(bytes);
  return 0;
}
