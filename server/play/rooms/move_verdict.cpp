#include "server/play/rooms/move_verdict.hpp"

#include <fmt/core.h>

#include "server/play/rooms/room_refusals.hpp"

namespace inarow {
namespace {

bool was_played(const RoomState& state, Side side, int ply, const request::Move& move) {
  if (ply <= std::ssize(state.origin().opening) || ply > state.game().ply()) return false;
  const Side mover = state.swap2() ? state.swap2()->seat_that_laid(ply) : side_after(ply - 1);
  const Cell cell = state.game().moves()[ply - 1];
  return mover == side && cell == Cell{move.row.value_or(cell.row), move.col};
}

bool ran_out_of_time(const RoomState& state, Side side) {
  const auto& ended = state.ended();
  if (!ended || state.seat_to_act() != side) return false;
  const bool timed_out = ended->detail == Detail::no_first_move || ended->detail == Detail::idle;
  return ended->reason == Reason::time || (timed_out && state.is_supervised());
}

Refused check_in_time(const RoomState& state, Side side) {
  if (!ran_out_of_time(state, side)) return check_playing(state);
  return Refusal{ErrorCode::game_over, "Your time ran out before this move arrived, so the game is over."};
}

// Where a column has no landing cell, any row leads to the right refusal.
Cell cell_of(const request::Move& move, const Game& game) {
  return move.row ? Cell{*move.row, move.col} : game.landing_cell(move.col).value_or(Cell{0, move.col});
}

}  // namespace

MoveVerdict judge_move(const RoomState& state, PlayerNumber player, const request::Move& move) {
  const Game& game = state.game();
  if (!move.row && !game.rules().gravity) return Refusal{ErrorCode::bad_field, "`row` must be given.", "row"};
  const auto side = state.side_of(player);
  if (!side) return not_a_player();
  if (move.ply && was_played(state, *side, *move.ply, move)) return RepeatedMove{*move.ply};
  if (auto refusal = check_in_time(state, *side)) return *refusal;

  if (move.ply && *move.ply != game.ply() + 1) {
    return Refusal{ErrorCode::stale_ply,
                   fmt::format("The next move is ply {}. Send `watch` for the board.", game.ply() + 1)};
  }
  if (*side != state.seat_to_act()) return not_your_turn(state.seat_to_act());
  if (state.phase() == Phase::choose) {
    return Refusal{ErrorCode::choice_needed, "The sides are not settled yet. Send `choose` first."};
  }
  const Cell cell = cell_of(move, game);
  if (const auto illegal = game.check(game.turn(), cell)) return explain(*illegal, game, cell);
  return LegalMove{cell};
}

MoveVerdict judge_choice(const RoomState& state, PlayerNumber player, Choice choice) {
  const auto side = state.side_of(player);
  if (!side) return not_a_player();
  if (auto refusal = check_in_time(state, *side)) return *refusal;
  if (state.phase() != Phase::choose) {
    return Refusal{ErrorCode::wrong_status, "There is nothing to choose now. Send `watch` for the board."};
  }
  if (*side != state.seat_to_act()) return not_your_turn(state.seat_to_act());
  if (!state.swap2().value().allows(state.game().ply(), choice)) {
    return Refusal{ErrorCode::bad_field, R"(`choice` must be "x" or "o" once five marks are laid.)",
                   "choice"};
  }
  return LegalChoice{choice};
}

}  // namespace inarow
