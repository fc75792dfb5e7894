// Any bytes give a game or a printable error, with gravity and without. A game reads back from its exports,
// and any bytes as a name leave them intact.
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "protocol/records/exports.hpp"
#include "protocol/records/verdict.hpp"

namespace inarow {
namespace {

constexpr SideLimits limits{1, 1000};

void require(bool holds) {
  if (!holds) std::abort();
}

void read_back(const std::string& text, const JudgedRecord& written) {
  const auto result = judge_record(text, {}, limits);
  const auto* record = std::get_if<JudgedRecord>(&result);
  require(record != nullptr && record->rules == written.rules && record->moves == written.moves);
}

void export_with_names(const JudgedRecord& record, std::string_view bytes) {
  message::State state{.settings = {.rules = record.rules}, .moves = record.moves};
  state.players.x = message::PlayerCard{.name = std::string(bytes.substr(0, 128))};
  state.players.o = message::PlayerCard{.name = std::string(bytes.substr(0, 8))};
  if (!why_not_psq(record.rules)) read_back(write_psq(state), record);
  if (!why_not_sgf(record.rules)) read_back(write_sgf(state), record);
}

void judge_as_record(std::string_view bytes, const GivenRules& given) {
  const auto result = judge_record(bytes, given, limits);
  if (const auto* error = std::get_if<RecordError>(&result)) {
    require(!error->message.empty());
    require(std::ranges::none_of(error->message, [](unsigned char byte) { return byte < ' '; }));
    return;
  }
  const auto& record = std::get<JudgedRecord>(result);
  Game game(record.rules);
  for (const Cell cell : record.moves) require(!game.play(game.turn(), cell));
  export_with_names(record, "");
}

}  // namespace
}  // namespace inarow

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  inarow::judge_as_record(bytes, {});
  inarow::judge_as_record(bytes, {.gravity = true});
  inarow::export_with_names({.rules = {15, 5}, .moves = {{0, 14}, {7, 3}}}, bytes);
  return 0;
}
