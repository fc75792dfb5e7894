// Why a request was refused: a code for programs and a sentence for people.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "protocol/terms.hpp"

namespace inarow {

enum class ErrorCode : std::uint8_t {
  bad_json,
  unknown_type,
  bad_field,
  hello_first,
  hello_twice,
  bad_token,
  unknown_game,
  not_a_player,
  not_started,
  game_over,
  stale_ply,
  not_your_turn,
  off_board,
  cell_taken,
  column_full,
  wrong_row,
  forbidden_move,
  choice_needed,
  seat_taken,
  not_over,
  unknown_seek,
  unknown_player,
  challenges_off,
  unknown_tournament,
  not_host,
  bad_code,
  wrong_status,
  too_many,
  rate_limited,
  unavailable,
  banned,
  name_locked,
};

constexpr auto words_of(ErrorCode) {
  return words("bad_json", "unknown_type", "bad_field", "hello_first", "hello_twice", "bad_token",
               "unknown_game", "not_a_player", "not_started", "game_over", "stale_ply", "not_your_turn",
               "off_board", "cell_taken", "column_full", "wrong_row", "forbidden_move", "choice_needed",
               "seat_taken", "not_over", "unknown_seek", "unknown_player", "challenges_off",
               "unknown_tournament", "not_host", "bad_code", "wrong_status", "too_many", "rate_limited",
               "unavailable", "banned", "name_locked");
}

struct Refusal {
  ErrorCode code = ErrorCode::bad_json;
  std::string message;
  std::optional<std::string> field;
  std::optional<std::int64_t> retry_ms;
};
BOOST_DESCRIBE_STRUCT(Refusal, (), (code, message, field, retry_ms))

// Empty when the request was carried out.
using Refused = std::optional<Refusal>;

}  // namespace inarow
