#include "engine/search/gravity/four_solver.hpp"

#include <bit>
#include <span>

#include "engine/search/gravity/follow_up.hpp"

namespace inarow::search {
namespace {

// Later than this, a search seldom meets both a position and its mirror image.
constexpr int mirrored_plies = 12;

// The weights of the move ordering, chosen to search the fewest positions.
constexpr int per_threat = 32;
constexpr int per_threat_on_own_row = 32;
constexpr int for_forcing = 20;

bool has_several(CellBits cells) { return (cells & (cells - 1)) != 0; }

// Quicker than std::popcount for a few cells, where the build may not assume the instruction.
int count(CellBits cells) {
  int total = 0;
  for (; cells != 0; cells &= cells - 1) ++total;
  return total;
}

// What the opponent must reach to keep a side from its goal, a win or a draw.
Value denial_of(Value goal) { return goal == Value::win ? Value::draw : Value::win; }

}  // namespace

struct FourSolver::Child {
  CellBits move;
  CellBits threats;
  CellBits key;
  int promise;
};

FourSolver::FourSolver(const Rules& rules, Options options)
    : rules_(rules),
      board_(rules),
      table_(options.bucket_bits),
      book_(options.use_book && rules == connect_four ? &OpeningBook::instance() : nullptr) {
  const int cols = board_.cols();
  for (int rank = 0; rank < cols; ++rank) {
    columns_.push_back(board_.column(cols / 2 + (rank % 2 == 0 ? rank / 2 : -(rank + 1) / 2)));
  }
  for (std::size_t bit = 0; bit < lines_through_.size(); ++bit) {
    lines_through_[bit] = board_.lines_through(CellBits{1} << bit);
  }
}

Verdict FourSolver::solve(const FourPosition& position, BudgetTracker& tracker) {
  if (const CellBits wins = wins_in_one(position)) return {Value::win, board_.column_of(wins)};
  if (const Verdict verdict = book_ != nullptr ? book_->find(position) : Verdict{}; verdict.value)
    return verdict;
  tracker_ = &tracker;
  const Node node = node_of(position);
  for (const Value goal : {Value::win, Value::draw}) {
    if (is_held_below(node, goal)) continue;
    if (const CellBits move = move_reaching(node, safe_moves(node), goal))
      return {goal, board_.column_of(move)};
    if (tracker.expired()) return {};
  }
  return {Value::loss};
}

std::optional<bool> FourSolver::keeps(const FourPosition& position, int col, Value goal,
                                      BudgetTracker& tracker) {
  if (goal == Value::loss || (wins_in_one(position) & board_.column(col)) != 0) return true;
  const FourPosition next = board_.dropped(position, col);
  if (wins_in_one(next) != 0) return false;
  tracker_ = &tracker;
  if (move_reaching(node_of(position), next.taken ^ position.taken, goal) != 0) return true;
  return tracker.expired() ? std::nullopt : std::optional(false);
}

FourSolver::Node FourSolver::node_of(const FourPosition& position) const {
  return {position, board_.threats(position.theirs(), position.taken)};
}

CellBits FourSolver::wins_in_one(const FourPosition& position) const {
  return board_.threats(position.own, position.taken) & board_.playable(position.taken);
}

// The moves after which the opponent cannot win at once.
CellBits FourSolver::safe_moves(const Node& node) const {
  const CellBits playable = board_.playable(node.position.taken);
  const CellBits blocks = playable & node.threats;
  if (has_several(blocks)) return 0;
  return (blocks != 0 ? blocks : playable) & ~(node.threats >> 1U);
}

// Whether the side to move can be seen to miss its goal without a search.
bool FourSolver::is_held_below(const Node& node, Value goal) const {
  if (node.position.ply == board_.cell_count()) return goal == Value::win;
  return safe_moves(node) == 0 || most_against_follow_up(board_, node.position, node.threats) < goal;
}

int FourSolver::promise(const Node& node, CellBits move, const Node& child) const {
  // The rows that the side would get if the columns filled by turns.
  const bool moves_last = (board_.cell_count() - node.position.ply) % 2 == 1;
  const CellBits own_rows = moves_last ? board_.top_rows() : ~board_.top_rows();
  const CellBits forcing = child.threats & board_.playable(child.position.taken);
  // A threat counts for nothing right above one of the opponent's, or anywhere above one in the opponent's
  // rows.
  const CellBits lasting =
      child.threats & ~forcing & ~(node.threats << 1U) & board_.up_to(node.threats & ~own_rows);
  return per_threat * count(lasting) + per_threat_on_own_row * count(lasting & own_rows) +
         (forcing != 0 ? for_forcing : 0) + lines_through_[std::countr_zero(move)];
}

CellBits FourSolver::table_key(const FourPosition& position) const {
  return position.ply < mirrored_plies ? board_.shared_key(position) : position.key();
}

Bounds FourSolver::known_bounds(const FourPosition& position, CellBits key) const {
  if (book_ != nullptr) {
    if (const auto value = book_->find(position).value) return {*value, *value};
  }
  return table_.find(key);
}

// The answer means nothing once the budget has run out.
bool FourSolver::reaches(const Node& node, Value goal) {
  if (++positions_ % positions_per_node == 0) tracker_->count_node();
  if (node.position.ply == board_.cell_count()) return goal == Value::draw;
  const CellBits moves = safe_moves(node);
  if (!has_several(moves)) {
    if (moves == 0) return false;
    const Node child = node_of(node.position.after(moves));
    return is_held_below(child, denial_of(goal)) || !reaches(child, denial_of(goal));
  }

  const CellBits key = table_key(node.position);
  Bounds bounds = known_bounds(node.position, key);
  if (bounds.low >= goal || bounds.high < goal) return bounds.low >= goal;

  const std::int64_t first = positions_;
  const bool reached = move_reaching(node, moves, goal) != 0;
  if (reached) {
    bounds.low = goal;
  } else {
    bounds.high = opposite(denial_of(goal));
  }
  // What is settled without going deeper is as quick to settle again as to look up.
  if (!tracker_->expired() && positions_ > first) table_.store(key, bounds, positions_ - first);
  return reached;
}

// One of these safe moves that is proven to reach the goal, or none. Every move gets the cheap tests before
// any is searched.
CellBits FourSolver::move_reaching(const Node& node, CellBits moves, Value goal) {
  const Value denial = denial_of(goal);
  std::array<Child, FourBoard::max_side> storage;
  std::size_t size = 0;
  for (const CellBits column : columns_) {
    const CellBits move = moves & column;
    if (move == 0) continue;
    const Node child = node_of(node.position.after(move));
    if (is_held_below(child, denial)) return move;
    const Child entry{move, child.threats, table_key(child.position), promise(node, move, child)};
    table_.prefetch(entry.key);
    std::size_t place = size++;
    for (; place > 0 && storage[place - 1].promise < entry.promise; --place)
      storage[place] = storage[place - 1];
    storage[place] = entry;
  }

  const std::span children(storage.data(), size);
  for (const Child& child : children) {
    if (table_.find(child.key).high < denial) return child.move;
  }
  for (const Child& child : children) {
    if (tracker_->expired()) break;
    const bool denied = reaches({node.position.after(child.move), child.threats}, denial);
    if (!denied && !tracker_->expired()) return child.move;
  }
  return 0;
}

}  // namespace inarow::search
