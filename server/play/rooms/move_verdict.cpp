#include "server/play/rooms/move_verdict.hpp"

#include <fmt/core.h>

#include "server/play/rooms/room_refusals.hpp"

namespace inarow {
namespace {

bool was_played(const RoomState& state, Side side, int ply, Cell cell) {
  if (ply <= std::ssize(state.origin().opening) || ply > state.game().ply()) return false;
  return side_after(ply - 1) == side && state.game().moves()[ply - 1] == cell;
}

bool ran_out_of_time(const RoomState& state, Side side) {
  const auto& ended = state.ended();
  if (!ended || state.game().turn() != side) return false;
  const bool timed_out = ended->detail == Detail::no_first_move || ended->detail == Detail::idle;
  return ended->reason == Reason::time || (timed_out && state.is_supervised());
}

Refusal explain(Illegal illegal, const Game& game, Cell cell) {
  if (illegal == Illegal::wrong_turn) {
    return {ErrorCode::not_your_turn,
            fmt::format("It is {}'s turn. Wait for their move.", name_of(game.turn()))};
  }
  if (const auto mark = game.at(cell)) {
    return {ErrorCode::cell_taken, fmt::format("Row {}, col {} already holds an {}. Pick a free cell.",
                                               cell.row, cell.col, name_of(*mark))};
  }
  return {ErrorCode::off_board,
          fmt::format("That is off the board. Pick a row and a col from 0 to {}.", game.rules().size - 1)};
}

}  // namespace

MoveVerdict judge_move(const RoomState& state, PlayerNumber player, const request::Move& move) {
  const auto side = state.side_of(player);
  if (!side) return not_a_player();
  if (move.ply && was_played(state, *side, *move.ply, move.cell)) return RepeatedMove{*move.ply};
  if (ran_out_of_time(state, *side)) {
    return Refusal{ErrorCode::game_over, "Your time ran out before this move arrived, so the game is over."};
  }
  if (auto refusal = check_playing(state)) return *refusal;

  const Game& game = state.game();
  if (move.ply && *move.ply != game.ply() + 1) {
    return Refusal{ErrorCode::stale_ply,
                   fmt::format("The next move is ply {}. Send `watch` for the board.", game.ply() + 1)};
  }
  if (const auto illegal = game.check(*side, move.cell)) return explain(*illegal, game, move.cell);
  return LegalMove{move.cell};
}

}  // namespace inarow
