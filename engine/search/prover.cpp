#include "engine/search/prover.hpp"

#include <algorithm>

#include "engine/search/fours.hpp"

namespace inarow::search {
namespace {

constexpr std::uint32_t endless = 1U << 30U;
constexpr std::size_t most_attacks = 40;

// A first estimate of the work needed to win after an attacking move.
std::uint32_t work_after(Threat threat) {
  if (threat >= Threat::linked_four || threat == Threat::double_three) return 2;
  return threat >= Threat::three ? 4 : 10;
}

}  // namespace

Proof Prover::prove(Board& board, Side attacker, Meter& meter) {
  board_ = &board;
  meter_ = &meter;
  attacker_ = attacker;
  const Work work = search(attacker, 0, {endless, endless});
  if (work.mover == 0) return {.winning_move = root_move_};
  return {.exhausted = work.waiter == 0};
}

std::uint64_t Prover::salted(std::uint64_t key) const {
  return attacker_ == Side::x ? key : key ^ scramble(0);
}

// Returns once the position is settled or either estimate reaches its bound.
Prover::Work Prover::search(Side side, int ply, Work bound) {
  const std::optional<bool> mover_succeeds = side == attacker_ ? list_attacks(ply) : list_defences();
  Work work;
  if (!mover_succeeds) {
    work = search_children(side, ply, bound);
  } else if (*mover_succeeds) {
    // A search for fours that was cut short refutes nothing.
    if (side != attacker_ && meter_->spent()) return work;
    work = {0, endless};
  } else {
    work = {endless, 0};
  }
  table_.store(salted(board_->key(side)), work);
  return work;
}

// These two fill `moves_`, or else say whether the side to move gets its way.
std::optional<bool> Prover::list_attacks(int ply) {
  if (const auto win = win_by_fours(*board_, attacker_, *meter_)) {
    if (ply == 0) root_move_ = win->move;
    return true;
  }
  if (ply + 2 > deepest || board_->count(other(attacker_), Threat::five) > 1) return false;
  list_moves(*board_, attacker_, Threat::build, moves_);
  keep_best(moves_, most_attacks);
  return std::nullopt;
}

std::optional<bool> Prover::list_defences() {
  const Side defender = other(attacker_);
  if (board_->has(defender, Threat::five)) return true;
  if (board_->count(attacker_, Threat::five) > 1) return false;
  if (!board_->has(attacker_, Threat::five) && board_->has(defender, Threat::open_four)) return true;

  if (board_->has(attacker_, Threat::five) || board_->has(attacker_, Threat::open_four)) {
    list_moves(*board_, defender, Threat::two, moves_);
  } else {
    zone_.clear();
    if (!win_by_fours(*board_, attacker_, *meter_, &zone_)) return true;
    std::ranges::sort(zone_);
    zone_.erase(std::unique(zone_.begin(), zone_.end()), zone_.end());
    moves_.clear();
    for (const Point point : zone_) moves_.push_back({point, board_->promise(point, defender)});
  }
  keep_best(moves_, moves_.size());
  return std::nullopt;
}

Prover::Work Prover::search_children(Side side, int ply, Work bound) {
  std::vector<Child>& children = children_[ply];
  children.clear();
  for (const Move move : moves_) table_.prefetch(salted(board_->key_after(move.point, side)));
  for (const Move move : moves_) {
    const Work* known = table_.find(salted(board_->key_after(move.point, side)));
    const Work guess{.waiter = side == attacker_ ? work_after(board_->threat(move.point, side)) : 1};
    children.push_back({move.point, known != nullptr ? *known : guess});
  }

  while (true) {
    // The mover needs one child; the other side needs them all.
    Work work{endless, 0};
    Child* easiest = nullptr;
    std::uint32_t runner_up = endless;
    for (Child& child : children) {
      work.waiter = std::min(work.waiter + child.work.mover, endless - 1);
      runner_up = std::min(runner_up, std::max(work.mover, child.work.waiter));
      if (child.work.waiter < work.mover) {
        work.mover = child.work.waiter;
        easiest = &child;
      }
    }
    if (easiest == nullptr) return {endless, 0};
    if (work.mover == 0) {
      if (ply == 0) root_move_ = easiest->point;
      return {0, endless};
    }
    if (work.mover >= bound.mover || work.waiter >= bound.waiter || meter_->spent()) return work;

    // Staying a little past the runner-up saves switching back and forth.
    const Work child_bound{bound.waiter - work.waiter + easiest->work.mover,
                           std::min(bound.mover, runner_up + runner_up / 2 + 1)};
    meter_->visit();
    board_->place(easiest->point, side);
    easiest->work = search(other(side), ply + 1, child_bound);
    board_->undo();
  }
}

}  // namespace inarow::search
