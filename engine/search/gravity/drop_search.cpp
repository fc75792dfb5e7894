#include "engine/search/gravity/drop_search.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <tuple>
#include <utility>

#include "engine/search/alpha_beta/score.hpp"
#include "engine/search/gravity/plain_drops.hpp"
#include "engine/search/hashing/splitmix.hpp"
#include "engine/search/hashing/transposition_table.hpp"

namespace inarow::search {
namespace {

constexpr int max_drops_ahead = 64;
// Forced blocks cost no depth, so a line can be longer than the depth.
constexpr int max_plies = 200;
constexpr int infinite = win_score + 1;
// The most that chance adds to a column's score.
constexpr int max_luck = 8;
// A position costs in proportion to columns times k, and one of Connect Four counts as one node.
constexpr int work_per_node = 28;

struct Entry {
  std::int16_t score;
  bool may_be_more;
  bool may_be_less;
  std::uint8_t depth;
  std::uint8_t col;
};

struct Drop {
  int col;
  int worth;
};

// Late in the order, a drop is first searched less deeply. Whole rounds are cut, so the same side moves last.
int reduction(int depth, std::size_t rank) {
  if (depth < 4 || rank < 3) return 0;
  return rank < 8 ? 2 : 4;
}

// One search. A win or a loss that it scores is always a real one, and so is every score once the depth
// covers the free cells.
class Run {
 public:
  Run(DropBoard board, BudgetTracker& tracker, std::int64_t& nodes)
      : board_(std::move(board)),
        tracker_(tracker),
        nodes_(nodes),
        node_cost_(std::max(1, board_.rules().cols() * board_.rules().k / work_per_node)) {}

  DropEstimate deepen(std::vector<int> columns, std::optional<std::uint64_t> seed) {
    const int balance = board_.balance();
    DropEstimate estimate{.score = static_score(balance)};
    if (!board_.has_live_window(Side::x) && !board_.has_live_window(Side::o)) estimate.value = Value::draw;
    for (int depth = 1; depth <= max_drops_ahead && !estimate.value && !tracker_.expired(); ++depth) {
      const bool to_the_end = depth >= board_.free_cells();
      const auto score = search_root(columns, depth, balance, to_the_end ? std::nullopt : seed);
      if (!score) break;
      estimate.score = *score;
      if (is_decisive(*score)) {
        estimate.value = *score > 0 ? Value::win : Value::loss;
      } else if (to_the_end && !tracker_.expired()) {
        estimate.value = Value::draw;
      }
    }
    estimate.line = line_from(columns.front());
    return estimate;
  }

 private:
  static int static_score(int balance) { return std::clamp(balance, -max_static_score, max_static_score); }

  [[nodiscard]] Drop drop_in(int col) const {
    return {col, board_.worth(board_.turn(), board_.landing(col))};
  }

  // Brings the best column to the front and gives its score, unless the budget ran out too soon to tell.
  std::optional<int> search_root(std::vector<int>& columns, int depth, int balance,
                                 std::optional<std::uint64_t> seed) {
    int best = -infinite;
    int best_luck = 0;
    for (auto col = columns.begin(); col != columns.end(); ++col) {
      const int luck = seed ? static_cast<int>(splitmix(splitmix(*seed) - *col) % (max_luck + 1)) : 0;
      const int alpha = is_decisive(best) ? best : best + best_luck - luck;
      const int score = score_root_drop(*col, depth, alpha, balance);
      // A column of which nothing is known is better than one that loses.
      if (tracker_.expired() ? is_loss(best) : score > alpha) std::rotate(columns.begin(), col, col + 1);
      if (tracker_.expired()) return is_loss(best) ? std::nullopt : std::optional(best);
      if (score > alpha) std::tie(best, best_luck) = std::pair(score, luck);
    }
    return best;
  }

  int score_root_drop(int col, int depth, int alpha, int balance) {
    if (board_.wins_at(board_.turn(), board_.landing(col))) return win_at(1);
    board_.drop(col);
    const bool loses = winning_drop(board_, board_.turn()).has_value();
    board_.take_back(col);
    return loses ? loss_at(2) : score_drop(drop_in(col), depth - 1, 0, alpha, infinite, balance);
  }

  int score_drop(Drop drop, int depth, int ply, int alpha, int beta, int balance) {
    board_.drop(drop.col);
    const int score = -search(depth, ply + 1, -beta, -alpha, -balance - drop.worth);
    board_.take_back(drop.col);
    return score;
  }

  // The side to move cannot win at once, since no drop that allows it is searched.
  int search(int depth, int ply, int alpha, int beta, int balance) {
    nodes_ += node_cost_;
    tracker_.charge(node_cost_);
    if (board_.free_cells() == 0 || tracker_.expired()) return 0;
    if (ply >= max_plies) return static_score(balance);

    if (const auto block = winning_drop(board_, other(board_.turn()))) {
      board_.drop(*block);
      const bool fails = winning_drop(board_, board_.turn()).has_value();
      board_.take_back(*block);
      return fails ? loss_at(ply + 2) : score_drop(drop_in(*block), depth, ply, alpha, beta, balance);
    }
    if (depth <= 0) return static_score(balance);
    return search_choices(std::min(depth, board_.free_cells()), ply, alpha, beta, balance);
  }

  int search_choices(int depth, int ply, int alpha, int beta, int balance) {
    const Entry* known = table_.find(board_.key());
    if (known != nullptr && known->depth >= depth) {
      const int score = score_from_table(known->score, ply);
      if ((!known->may_be_more || score >= beta) && (!known->may_be_less || score <= alpha)) return score;
    }
    std::vector<Drop>& drops = drops_[ply];
    list_safe_drops(drops, known != nullptr ? known->col : -1);
    if (drops.empty()) return loss_at(ply + 2);

    int best = -infinite;
    int best_col = 0;
    for (std::size_t rank = 0; rank < drops.size() && best < beta; ++rank) {
      const int floor = std::max(alpha, best);
      const int cut = depth < board_.free_cells() ? reduction(depth, rank) : 0;
      int score =
          rank == 0 ? infinite : score_drop(drops[rank], depth - 1 - cut, ply, floor, floor + 1, balance);
      const bool is_unsure = rank == 0 || cut > 0 || score < beta;
      if (score > floor && is_unsure) score = score_drop(drops[rank], depth - 1, ply, floor, beta, balance);
      if (tracker_.expired()) return 0;
      if (score > best) std::tie(best, best_col) = std::pair(score, drops[rank].col);
    }
    table_.store(board_.key(),
                 {static_cast<std::int16_t>(score_to_table(best, ply)), best >= beta, best <= alpha,
                  static_cast<std::uint8_t>(depth), static_cast<std::uint8_t>(best_col)});
    return best;
  }

  void list_safe_drops(std::vector<Drop>& drops, int first_col) const {
    drops.clear();
    for (int col = 0; col < board_.rules().cols(); ++col) {
      if (board_.is_open(col) && !board_.gives_win(col)) drops.push_back(drop_in(col));
    }
    std::ranges::sort(drops, std::greater{},
                      [&](Drop drop) { return std::tuple(drop.col == first_col, drop.worth, drop.col); });
  }

  // Follows forced drops and the table's. It leaves them on the board.
  std::vector<int> line_from(int col) {
    std::vector<int> line{col};
    while (!board_.ends_game(line.back()) && std::ssize(line) < max_drops_ahead) {
      board_.drop(line.back());
      const std::vector<int> columns = sensible_drops(board_, 0);
      const Entry* known = table_.find(board_.key());
      const bool is_forced = columns.size() == 1 || board_.gives_win(columns.front());
      if (!is_forced && (known == nullptr || !board_.is_open(known->col))) break;
      line.push_back(is_forced ? columns.front() : known->col);
    }
    return line;
  }

  DropBoard board_;
  BudgetTracker& tracker_;
  std::int64_t& nodes_;
  int node_cost_;
  TranspositionTable<Entry, 1U << 16U> table_;
  std::array<std::vector<Drop>, max_plies> drops_;
};

}  // namespace

DropEstimate DropSearch::run(const DropBoard& board, std::vector<int> columns, BudgetTracker& tracker,
                             std::optional<std::uint64_t> seed) {
  return Run(board, tracker, nodes_).deepen(std::move(columns), seed);
}

DropEstimate DropSearch::run_for(std::int64_t nodes, const DropBoard& board, BudgetTracker& tracker,
                                 std::optional<std::uint64_t> seed) {
  BudgetTracker part = tracker.with_node_limit(nodes);
  return run(board, sensible_drops(board, seed.value_or(0)), part, seed);
}

}  // namespace inarow::search
