#include "server/play/rooms/room_state.hpp"

#include <algorithm>
#include <cassert>
#include <stdexcept>
#include <utility>

namespace inarow {

RoomState::RoomState(event::Created created)
    : origin_(std::move(created)),
      game_(origin_.settings.rules),
      seats_(origin_.seats),
      active_unix_ms_(origin_.unix_ms) {
  if (origin_.settings.rules.opening_rule) swap2_.emplace();
  for (const Cell cell : origin_.opening) game_.play(game_.turn(), cell);
  if (const auto& time = origin_.settings.time) remaining_ms_ = {time->initial_ms, time->initial_ms};
}

RoomState RoomState::replay(const GameLog& log) {
  RoomState state(std::get<event::Created>(log.at(0)));
  for (const GameEvent& event : log) {
    if (!state.allows(event)) throw std::runtime_error("a stored game has an illegal move");
    state.apply(event);
  }
  return state;
}

bool RoomState::allows(const GameEvent& event) const {
  if (const auto* moved = std::get_if<event::Moved>(&event)) {
    return phase() != Phase::choose && !game_.check(game_.turn(), moved->cell);
  }
  if (const auto* took_back = std::get_if<event::TookBack>(&event)) {
    return takeback_ply(Side::x) == took_back->ply || takeback_ply(Side::o) == took_back->ply;
  }
  const auto* chose = std::get_if<event::Chose>(&event);
  return chose == nullptr || (swap2_ && swap2_->allows(game_.ply(), chose->choice) &&
                              swap2_->changes_seats(chose->choice) == chose->changes_seats);
}

void RoomState::apply(const GameEvent& event) {
  ++event_count_;
  std::visit([this](const auto& happening) { on(happening); }, event);
}

bool RoomState::replace_name(PlayerNumber player, const std::string& name) {
  for (std::size_t seat = 0; seat < origin_.names.size(); ++seat) {
    if (origin_.seats[sides.at(seat)] == player) return std::exchange(origin_.names[seat], name) != name;
  }
  return false;
}

void RoomState::on(const event::Joined& joined) {
  seats_[seats_.x ? Side::o : Side::x] = joined.player;
  active_unix_ms_ = joined.unix_ms;
  is_supervised_ = joined.is_supervised;
}

void RoomState::on(const event::Moved& moved) {
  end_turn(moved.remaining_ms, moved.unix_ms);
  game_.place(moved.cell);
  forbidden_.reset();
}

void RoomState::on(const event::Chose& chose) {
  end_turn(chose.remaining_ms, chose.unix_ms);
  swap2_.value().choose(chose.choice);
  if (chose.changes_seats) exchange_seats();
}

void RoomState::end_turn(std::int64_t remaining_ms, std::int64_t unix_ms) {
  const Side side = seat_to_act();
  has_moved_[side] = true;
  remaining_ms_[side] = remaining_ms;
  active_unix_ms_ = unix_ms;
  draw_offers_[side] = 0;
  has_asked_to_take_back_[side] = false;
  std::erase_if(offers_, [side](message::OpenOffer offer) {
    return offer.what == Proposal::takeback || offer.side != side;
  });
}

// All that is kept by side belongs to the player, and goes with them.
void RoomState::exchange_seats() {
  seats_.exchange();
  has_moved_.exchange();
  remaining_ms_.exchange();
  draw_offers_.exchange();
  for (message::OpenOffer& offer : offers_) offer.side = other(offer.side);
}

void RoomState::on(const event::Offered& offered) {
  offers_.push_back({offered.what, offered.side});
  if (offered.what == Proposal::takeback) {
    has_asked_to_take_back_[offered.side] = true;
  } else {
    ++(offered.what == Proposal::draw ? draw_offers_ : rematch_offers_)[offered.side];
  }
}

void RoomState::on(const event::Declined& declined) { drop_offer(declined.what, other(declined.side)); }

void RoomState::on(const event::Withdrawn& withdrawn) { drop_offer(withdrawn.what, withdrawn.side); }

// The counters cannot go backwards, so the moves that stay are played again.
void RoomState::on(const event::TookBack& took_back) {
  Game earlier(game_.rules());
  for (int ply = 0; ply < took_back.ply; ++ply) earlier.place(game_.moves()[ply]);
  game_ = std::move(earlier);
  forbidden_.reset();
  if (!swap2_) {
    const int given = static_cast<int>(origin_.opening.size());
    has_moved_[side_after(given)] = took_back.ply > given;
    has_moved_[side_after(given + 1)] = took_back.ply > given + 1;
  }
  remaining_ms_ = took_back.remaining_ms;
  active_unix_ms_ = took_back.unix_ms;
  offers_.clear();
  has_asked_to_take_back_ = {};
  ++takebacks_;
}

void RoomState::on(const event::Ended& ended) {
  assert(!ended_);
  ended_ = ended;
  remaining_ms_ = ended.remaining_ms;
  offers_.clear();
}

void RoomState::on(const event::Rematched& rematched) {
  rematch_ = rematched.next;
  offers_.clear();
}

void RoomState::drop_offer(Proposal what, Side side) { std::erase(offers_, message::OpenOffer{what, side}); }

bool RoomState::has_offer(Proposal what, Side side) const {
  return std::ranges::count(offers_, message::OpenOffer{what, side}) > 0;
}

int RoomState::offers_made(Proposal what, Side side) const {
  if (what == Proposal::takeback) return has_asked_to_take_back_[side] ? 1 : 0;
  return what == Proposal::draw ? draw_offers_[side] : rematch_offers_[side];
}

std::optional<PlayerNumber> RoomState::invited() const {
  return seats_.x && seats_.o ? std::nullopt : origin_.invited;
}

bool RoomState::admits_newcomer() const {
  return status() == Status::waiting && !origin_.invited && !has_admitted_;
}

std::optional<StandingOffer> RoomState::standing_offer() const {
  if (const auto player = invited(); player && !ended_) {
    const Side side = seats_.x ? Side::x : Side::o;
    return StandingOffer{Proposal::challenge, side, seats_[side].value(), *player};
  }
  if (!ended_ || offers_.empty()) return std::nullopt;
  const Side side = offers_.front().side;
  return StandingOffer{Proposal::rematch, side, seats_[side].value(), seats_[other(side)].value()};
}

// Under swap2, either player may have laid the first marks, and the sides were chosen by them.
std::optional<int> RoomState::takeback_ply(Side side) const {
  const int fixed_marks = swap2_ ? Swap2::marks_at_second_choice : static_cast<int>(origin_.opening.size());
  const int ply = game_.ply() - (game_.turn() == side ? 2 : 1);
  return ply >= fixed_marks ? std::optional(ply) : std::nullopt;
}

std::optional<Side> RoomState::side_of(PlayerNumber player) const {
  for (const Side side : sides) {
    if (seats_[side] == player) return side;
  }
  return std::nullopt;
}

Status RoomState::status() const {
  if (ended_) return Status::over;
  return seats_.x && seats_.o ? Status::playing : Status::waiting;
}

std::optional<Side> RoomState::turn() const {
  if (status() != Status::playing || game_.outcome() != Outcome::pending) return std::nullopt;
  return seat_to_act();
}

std::optional<Phase> RoomState::phase() const {
  return swap2_ && turn() ? swap2_->phase(game_.ply()) : std::nullopt;
}

Side RoomState::seat_now(Side at_start) const {
  return swap2_ && swap2_->opener_seat() != Side::x ? other(at_start) : at_start;
}

std::optional<std::vector<Cell>> RoomState::forbidden() const {
  if (game_.rules().rule != Rule::renju || !turn() || game_.turn() != Side::x) return std::nullopt;
  if (!forbidden_) forbidden_ = game_.forbidden_cells();
  return forbidden_;
}

std::optional<Side> RoomState::charged_side() const {
  return origin_.settings.time && both_have_moved() ? turn() : std::nullopt;
}

std::optional<message::Ending> RoomState::ending() const {
  if (!ended_) return std::nullopt;
  return message::Ending{ended_->result, ended_->reason, game_.winning_line(), ended_->ratings,
                         ended_->detail};
}

message::State RoomState::describe(BySide<std::optional<message::PlayerCard>> players) const {
  message::State state{.game = id(),
                       .settings = origin_.settings,
                       .kind = origin_.kind,
                       .created_at = origin_.unix_ms,
                       .status = status(),
                       .players = std::move(players),
                       .moves = game_.moves(),
                       .turn = turn(),
                       .phase = phase(),
                       .forbidden = forbidden(),
                       .offers = offers_,
                       .ending = ending(),
                       .tournament = origin_.tournament,
                       .rematch = rematch_};
  for (std::size_t seat = 0; seat < origin_.names.size(); ++seat) {
    if (auto& card = state.players[seat_now(sides.at(seat))]) card->name = origin_.names[seat];
  }
  if (origin_.settings.time) state.clock = message::Clock{remaining_ms_};
  if (!origin_.opening.empty()) state.opening = static_cast<int>(origin_.opening.size());
  if (takebacks_ > 0) state.takebacks = takebacks_;
  if (ended_) state.ended_at = ended_->unix_ms;
  if (const auto& series = origin_.series) {
    state.rematch_of = series->previous;
    BySide<double>& score = state.score.emplace();
    for (const Side side : sides) score[seat_now(side)] = series->half_points[side] / 2.0;
  }
  if (const auto& opener = state.players[seat_now(Side::x)]; swap2_ && opener) state.opener = opener->id;
  return state;
}

}  // namespace inarow
