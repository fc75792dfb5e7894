// Reads a move's entry without msgpack's general decoder, which takes several times as long. Nearly all of a
// long log is moves, and everyone's next commit waits while one is loaded.
#pragma once

#include <limits>
#include <string_view>

#include "server/store/records/records.hpp"

namespace inarow::stored {

struct MoveEntry {
  int sequence = 0;
  int elapsed_ms = 0;
  Moved record;
};

// Takes a number from 0 to INT_MAX off the front of `bytes`.
inline bool take_count(std::string_view& bytes, int& count) {
  constexpr unsigned uint8 = 0xCC;
  constexpr unsigned uint32 = 0xCE;
  if (bytes.empty()) return false;
  const auto head = static_cast<unsigned char>(bytes.front());
  bytes.remove_prefix(1);
  count = head;
  if (head < 0x80) return true;
  if (head < uint8 || head > uint32) return false;

  const std::size_t size = std::size_t{1} << (head - uint8);
  if (bytes.size() < size) return false;
  std::int64_t value = 0;
  for (const char byte : bytes.substr(0, size)) value = value << 8 | static_cast<unsigned char>(byte);
  bytes.remove_prefix(size);
  count = static_cast<int>(value);
  return value <= std::numeric_limits<int>::max();
}

// Takes a move of the usual form off the front of `bytes`. Anything else is left for the general decoder.
inline std::optional<MoveEntry> take_move(std::string_view& bytes) {
  constexpr std::string_view entry_of_a_move = "\x94\x03";
  constexpr std::string_view three_fields = "\x93";
  static_assert(entry_of_a_move[1] == Moved::code);

  std::string_view rest = bytes;
  const auto take = [&](std::string_view expected) {
    if (!rest.starts_with(expected)) return false;
    rest.remove_prefix(expected.size());
    return true;
  };
  MoveEntry move;
  int remaining_ms = 0;
  const bool is_usual = take(entry_of_a_move) && take_count(rest, move.sequence) &&
                        take_count(rest, move.elapsed_ms) && take(three_fields) &&
                        take_count(rest, move.record.row) && take_count(rest, move.record.col) &&
                        take_count(rest, remaining_ms);
  if (!is_usual) return std::nullopt;
  move.record.remaining_ms = remaining_ms;
  bytes = rest;
  return move;
}

}  // namespace inarow::stored
