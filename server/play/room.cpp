#include "server/play/room.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>

namespace inarow {

Room::Room(event::Created created)
    : origin_(std::move(created)),
      game_(origin_.settings.rules),
      seats_(origin_.seats),
      active_unix_ms_(origin_.unix_ms) {
  for (const Cell cell : origin_.opening) game_.play(game_.turn(), cell);
  if (const auto& time = origin_.settings.time) remaining_ms_ = {time->initial_ms, time->initial_ms};
}

Room Room::replay(const GameLog& log) {
  Room room(std::get<event::Created>(log.at(0)));
  for (const GameEvent& event : log) room.apply(event);
  return room;
}

void Room::apply(const GameEvent& event) {
  std::visit([this](const auto& happening) { on(happening); }, event);
}

void Room::on(const event::Joined& joined) {
  seats_[seats_.x ? Side::o : Side::x] = joined.player;
  active_unix_ms_ = joined.unix_ms;
}

void Room::on(const event::Moved& moved) {
  const Side side = game_.turn();
  [[maybe_unused]] const auto illegal = game_.play(side, moved.cell);
  assert(!illegal);
  remaining_ms_[side] = moved.remaining_ms;
  active_unix_ms_ = moved.unix_ms;
  drop_offer(Proposal::draw, other(side));
}

void Room::on(const event::Offered& offered) { offers_.push_back({offered.what, offered.side}); }

void Room::on(const event::Declined& declined) { drop_offer(declined.what, other(declined.side)); }

void Room::on(const event::Ended& ended) {
  assert(!ended_);
  ended_ = ended;
  remaining_ms_ = ended.remaining_ms;
  offers_.clear();
}

void Room::on(const event::Rematched& rematched) {
  rematch_ = rematched.next;
  offers_.clear();
}

void Room::drop_offer(Proposal what, Side side) { std::erase(offers_, message::OpenOffer{what, side}); }

bool Room::has_offer(Proposal what, Side side) const {
  return std::ranges::count(offers_, message::OpenOffer{what, side}) > 0;
}

std::optional<Side> Room::side_of(Number player) const {
  for (const Side side : sides) {
    if (seats_[side] == player) return side;
  }
  return std::nullopt;
}

Status Room::status() const {
  if (ended_) return Status::over;
  return seats_.x && seats_.o ? Status::playing : Status::waiting;
}

std::optional<Side> Room::turn() const {
  if (status() != Status::playing || game_.outcome() != Outcome::pending) return std::nullopt;
  return game_.turn();
}

bool Room::is_repeat(Side side, const request::Move& move) const {
  if (!move.ply || *move.ply <= std::ssize(origin_.opening) || *move.ply > game_.ply()) return false;
  return side_after(*move.ply - 1) == side && game_.moves()[*move.ply - 1] == move.cell;
}

Refused Room::check_playing() const {
  switch (status()) {
    case Status::waiting:
      return Refusal{ErrorCode::not_started, "Nobody has joined yet. Wait for the game to start."};
    case Status::over: return Refusal{ErrorCode::game_over, "This game is over. Start another."};
    case Status::playing: break;
  }
  return std::nullopt;
}

Refused Room::check_move(Side side, const request::Move& move) const {
  if (auto refusal = check_playing()) return refusal;
  if (move.ply && *move.ply != game_.ply() + 1) {
    return Refusal{ErrorCode::stale_ply,
                   fmt::format("The next move is ply {}. Send `watch` for the board.", game_.ply() + 1)};
  }
  const auto illegal = game_.check(side, move.cell);
  if (!illegal) return std::nullopt;
  if (illegal == Illegal::wrong_turn) {
    return Refusal{ErrorCode::not_your_turn,
                   fmt::format("It is {}'s turn. Wait for their move.", name_of(game_.turn()))};
  }
  if (const auto mark = game_.at(move.cell)) {
    return Refusal{ErrorCode::cell_taken, fmt::format("Row {}, col {} already holds an {}. Pick a free cell.",
                                                      move.cell.row, move.cell.col, name_of(*mark))};
  }
  return Refusal{
      ErrorCode::off_board,
      fmt::format("That is off the board. Pick a row and a col from 0 to {}.", game_.rules().size - 1)};
}

std::optional<message::Ending> Room::ending() const {
  if (!ended_) return std::nullopt;
  return message::Ending{ended_->result, ended_->reason, game_.winning_line(), ended_->ratings};
}

message::State Room::state() const {
  message::State state{.game = id(),
                       .settings = origin_.settings,
                       .kind = origin_.kind,
                       .created_at = origin_.unix_ms,
                       .status = status(),
                       .moves = game_.moves(),
                       .turn = turn(),
                       .offers = offers_,
                       .ending = ending(),
                       .tournament = origin_.tournament,
                       .rematch = rematch_};
  if (origin_.settings.time) state.clock = message::Clock{remaining_ms_};
  if (!origin_.opening.empty()) state.opening = static_cast<int>(origin_.opening.size());
  if (const auto& series = origin_.series) {
    state.rematch_of = series->previous;
    state.score = BySide<double>{series->half_points.x / 2.0, series->half_points.o / 2.0};
  }
  return state;
}

}  // namespace inarow
