#include "engine/search/alpha_beta.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "engine/search/fours.hpp"

namespace inarow::search {
namespace {

// Depth is counted in quarters of a move, so that forcing play can cost less than a whole one.
constexpr int whole = 4;
constexpr int most_depth = 60 * whole;
constexpr int largest_guess = 10'000;
constexpr std::size_t most_moves = 64;

// The numbers from here on were tuned in self-play. Margins are in score for each quarter of depth left.
constexpr int standing_margin = 15;
constexpr int futility_margin = 18;
constexpr int hopeless_margin = 60;
constexpr int first_window = 60;
constexpr int killer_bonus = 10;

int cost_of(Threat threat, bool threatened) {
  if (threat >= Threat::four) return 3;
  return threatened ? 1 : whole;
}

int pass_cost(int depth) { return 7 + depth / 4; }

// `shortfall` is how much less promising the move is than the position's most promising.
bool worth_trying(int depth, int tried, int shortfall) {
  return tried < 4 + depth * 3 / 4 && shortfall <= 18 + depth * 7 / 4;
}

int reduction_of(int depth, int tried, int shortfall) {
  if (depth < 2 * whole) return 0;
  const auto log = [](int number) { return static_cast<int>(std::bit_width(static_cast<unsigned>(number))); };
  return log(depth / whole) * log(tried) + shortfall / 20;
}

// The table counts the plies to a win from the position, the search from the root.
int shifted(int score, int plies) {
  if (std::abs(score) < AlphaBeta::decided) return score;
  return score > 0 ? score + plies : score - plies;
}

}  // namespace

int AlphaBeta::rank(Board& board, Side side, std::vector<Point>& moves, Meter& meter) {
  board_ = &board;
  meter_ = &meter;
  killers_ = {};
  int score = 0;
  for (int depth = whole; depth <= most_depth && !meter.spent(); depth += whole) {
    int found = 0;
    for (int window = depth > 3 * whole ? first_window : 2 * won;; window *= 4) {
      const Node root{side, 0, depth, std::max(score - window, -won), std::min(score + window, won)};
      found = search_root(root, moves);
      if (meter.spent()) return score;
      if ((found > root.alpha && found < root.beta) || window >= 2 * won) break;
    }
    score = found;
    const bool seen_to_the_end = depth > whole * (board.free_cells() + 8);
    if (seen_to_the_end || (std::abs(score) >= decided && depth >= whole * (won - std::abs(score)) / 2))
      break;
  }
  return score;
}

int AlphaBeta::search_root(Node node, std::vector<Point>& moves) {
  int best = -won;
  for (auto move = moves.begin(); move != moves.end() && best < node.beta; ++move) {
    const int tried = static_cast<int>(move - moves.begin());
    const int score = search_after(node, *move, whole, reduction_of(node.depth, tried / 2, 0), tried == 0);
    if (meter_->spent()) break;
    best = std::max(best, score);
    if (score > node.alpha) {
      node.alpha = score;
      std::rotate(moves.begin(), move, move + 1);
    }
  }
  return best;
}

// Principal variation search: a later move must first beat alpha in a reduced, null-window search.
int AlphaBeta::search_after(const Node& node, Point move, int cost, int reduction, bool first) {
  const auto reply = [&](int less, int beta) {
    return -search({other(node.side), node.ply + 1, node.depth - cost - less, -beta, -node.alpha});
  };
  meter_->visit();
  table_.prefetch(board_->key_after(move, node.side));
  board_->place(move, node.side);
  int score = reply(first ? 0 : reduction, first ? node.beta : node.alpha + 1);
  if (!first && score > node.alpha && reduction > 0) score = reply(0, node.alpha + 1);
  if (!first && score > node.alpha && score < node.beta) score = reply(0, node.beta);
  board_->undo();
  return score;
}

std::optional<int> AlphaBeta::plain_result(const Node& node) const {
  const Side opponent = other(node.side);
  const int won_now = won - node.ply;
  if (board_->has(node.side, Threat::five)) return won_now - 1;
  if (board_->count(opponent, Threat::five) > 1) return 2 - won_now;
  if (board_->free_cells() == 0 || node.ply >= deepest) return 0;
  if (board_->has(opponent, Threat::five)) return std::nullopt;
  if (board_->has(node.side, Threat::open_four)) return won_now - 3;
  if (board_->has(node.side, Threat::double_three) && !board_->can_make_four(opponent)) return won_now - 5;
  return std::nullopt;
}

// The table's score, if it settles the position. A win or a loss does so from any depth.
std::optional<int> AlphaBeta::recalled(const Entry& known, const Node& node) {
  const int score = shifted(known.score, -node.ply);
  const bool deep = known.depth >= node.depth;
  if (score >= node.beta && known.bound != Bound::upper && (deep || score >= decided)) return score;
  if (score <= node.alpha && known.bound != Bound::lower && (deep || score <= -decided)) return score;
  return std::nullopt;
}

int AlphaBeta::search(Node node) {
  if (meter_->spent()) return 0;
  if (const auto result = plain_result(node)) return *result;
  if (board_->has(other(node.side), Threat::five)) {
    return search_after(node, board_->first(other(node.side), Threat::five), 0, 0, true);
  }
  if (node.alpha >= won - node.ply - 5) return node.alpha;

  const std::uint64_t key = board_->key(node.side);
  const Entry* known = table_.find(key);
  const Point hint = known != nullptr ? known->move : 0;
  if (known != nullptr) {
    if (const auto score = recalled(*known, node)) return *score;
  } else if (const auto win = win_by_fours(*board_, node.side, *meter_)) {
    return won - node.ply - win->plies;
  }

  const int standing = std::clamp(board_->evaluate(node.side), -largest_guess, largest_guess);
  if (const auto score = cut_off(node, standing)) return *score;

  const Result best = search_moves(node, hint, standing);
  if (meter_->spent()) return 0;
  Bound bound = best.score >= node.beta ? Bound::lower : Bound::exact;
  if (best.score <= node.alpha) bound = Bound::upper;
  table_.store(key, {static_cast<std::int16_t>(shifted(best.score, node.ply)),
                     static_cast<std::int16_t>(best.move != 0 ? best.move : hint),
                     static_cast<std::int16_t>(node.depth), bound});
  return best.score;
}

// Settles a position without trying its moves: at the horizon, or when it stands far outside the window.
std::optional<int> AlphaBeta::cut_off(const Node& node, int standing) {
  const bool threatened = board_->has(other(node.side), Threat::open_four);
  if (node.depth <= (threatened ? -whole : 0)) return standing;
  if (threatened || node.beta - node.alpha > 1 || std::abs(node.beta) >= decided) return std::nullopt;
  if (standing - standing_margin * node.depth >= node.beta) return standing;
  if (standing + hopeless_margin * node.depth <= node.alpha) return standing;
  if (standing < node.beta || node.depth < 2 * whole || node.after_pass) return std::nullopt;

  // A spare stone all but never hurts, so a position that survives a pass is good enough.
  const int score = -search(
      {other(node.side), node.ply + 1, node.depth - pass_cost(node.depth), -node.beta, -node.alpha, true});
  if (score < node.beta) return std::nullopt;
  return std::min(score, largest_guess);
}

AlphaBeta::Result AlphaBeta::search_moves(Node node, Point hint, int standing) {
  const Side opponent = other(node.side);
  const bool threatened = board_->has(opponent, Threat::open_four);
  std::vector<Move>& moves = moves_[node.ply];
  list_moves(*board_, node.side, Threat::two, moves);
  if (moves.empty()) return {threatened ? 4 + node.ply - won : standing};
  favour_nearby(*board_, moves);
  const int most_promise = std::ranges::max(moves, {}, &Move::promise).promise;
  for (Move& move : moves) {
    if (move.point == hint) move.promise += won;
    if (move.point == killers_[node.ply]) move.promise += killer_bonus;
  }

  Result best;
  const int count = static_cast<int>(std::min(moves.size(), most_moves));
  for (int tried = 0; tried < count && best.score < node.beta && !meter_->spent(); ++tried) {
    // Most positions end after a move or two, so sorting them all would be wasted.
    std::iter_swap(moves.begin() + tried,
                   std::ranges::max_element(moves.begin() + tried, moves.end(), {}, &Move::promise));
    const Point move = moves[tried].point;
    const Threat threat = board_->threat(move, node.side);
    const int shortfall = std::max(0, most_promise - moves[tried].promise);
    // Nothing is skipped until a move is found that does not lose.
    if (best.score > -decided) {
      if (!worth_trying(node.depth, tried, shortfall)) break;
      if (!threatened && threat < Threat::three && standing + futility_margin * node.depth <= node.alpha)
        continue;
    }
    const bool defends = threatened && threat < Threat::four;
    const int reduction = reduction_of(node.depth, defends ? 0 : tried, shortfall);
    const int score = search_after(node, move, cost_of(threat, threatened), reduction, tried == 0);
    best.score = std::max(best.score, score);
    if (score > node.alpha) {
      node.alpha = score;
      best.move = move;
    }
  }
  if (best.score >= node.beta && !threatened) killers_[node.ply] = best.move;
  return best;
}

}  // namespace inarow::search
