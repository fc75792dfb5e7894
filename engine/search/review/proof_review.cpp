#include "engine/search/review/proof_review.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "engine/search/evaluation/window_scores.hpp"
#include "engine/search/review/attack.hpp"
#include "engine/search/review/defence_list.hpp"
#include "engine/search/review/node_cost.hpp"

namespace inarow::search {
namespace {

// In nodes of gomoku on 15×15.
constexpr double max_work = 1'200'000;
// No proof gets more than this part of it, or too few moves could be shown to withstand as much.
constexpr int full_proofs_per_review = 12;
// Each round gives a proof so many times fewer nodes than the most.
constexpr std::array round_divisors{256, 64, 16, 4, 1};
// The latest unknown position decides which move lost the game, so those before it get this many times less.
constexpr int earlier_position_divisor = 8;
// So does each of the many proofs that a loss needs.
constexpr int defence_divisor = 8;
// With work to spare, the moves that hold are attacked again, so many times harder.
constexpr int retry_factor = 4;
// The rest is for finding moves that hold.
constexpr double share_of_rounds = 0.5;

// A position is named by its ply: the number of moves made. A value, once set, is proven and never changes.
class ProofReview {
 public:
  ProofReview(const Rules& rules, std::span<const Cell> moves, Board& board, std::int64_t full_proof_nodes)
      : rules_(rules),
        moves_(moves),
        last_ply_(static_cast<int>(moves.size())),
        board_(board),
        full_proof_nodes_(full_proof_nodes),
        reviews_(initial_reviews(rules, moves)),
        attacks_exhausted_(reviews_.size()) {}

  std::vector<Review> run(BudgetTracker& budget) {
    for (int ply = first_dead_draw(budget); ply <= last_ply_; ++ply) reviews_[ply].value = Outcome::draw;
    // If this fails the budget has expired, and the board is never used.
    board_.set_up(rules_, {}, &budget);
    attack_last_position(budget);
    run_rounds(budget);
    for (const bool may_retry : {false, true}) {
      while (try_one_more_defence_each(budget, may_retry)) {
      }
    }
    for (const auto& [ply, defences] : defences_) {
      if (!reviews_[ply].value) reviews_[ply].holds = defences.holding_moves();
    }
    return std::move(reviews_);
  }

 private:
  // A dead draw stays one, so bisection finds the first, or the ply after the last if there is none.
  // Most games have none, so the last position is tried first.
  int first_dead_draw(BudgetTracker& budget) const {
    int low = 0;
    int high = last_ply_ + 1;
    for (int ply = last_ply_; low < high && !budget.check_expired(); ply = (low + high) / 2) {
      if (WindowScores(rules_, moves_.first(ply)).is_dead_draw()) {
        high = ply;
      } else {
        low = ply + 1;
      }
    }
    return high;
  }

  // Brings the board to a position that has no value yet. False if it has one, or the budget has expired.
  bool visit(int ply, BudgetTracker& budget) {
    if (reviews_[ply].value) return false;
    for (; board_ply_ > ply; --board_ply_) board_.undo();
    for (; board_ply_ < ply && !budget.expired(); ++board_ply_) {
      budget.count_node();
      board_.place(board_.grid().point_of(moves_[board_ply_]), side_after(board_ply_));
    }
    return !budget.expired();
  }

  // This is the very trial that a move must pass to hold, with a table as empty, and the only attack on the
  // last position. So the review of a game that ends with such a move never refutes it.
  void attack_last_position(BudgetTracker& budget) {
    attacks_exhausted_[last_ply_] = true;
    if (!visit(last_ply_, budget)) return;
    note_win(last_ply_,
             attack(board_, side_after(last_ply_), prover_, budget, full_proof_nodes_).winning_move);
  }

  // Values are passed back along the moves played even when the budget has expired, since that is free.
  void run_rounds(BudgetTracker& whole) {
    BudgetTracker budget = whole.with_fraction_of_rest(share_of_rounds);
    for (const int divisor : round_divisors) {
      std::int64_t nodes = full_proof_nodes_ / divisor;
      for (int ply = last_ply_; ply >= 0; --ply) {
        if (!attacks_exhausted_[ply]) try_to_prove_win(ply, budget, nodes);
        try_to_prove_loss(ply, budget, nodes / defence_divisor);
        learn_from_move_played(ply);
        if (!reviews_[ply].value && ply < last_ply_)
          nodes = full_proof_nodes_ / divisor / earlier_position_divisor;
      }
    }
  }

  // The positions at which the move played loses take turns, so that each gets a move before any gets two.
  bool try_one_more_defence_each(BudgetTracker& budget, bool may_retry) {
    bool tried = false;
    for (int ply = last_ply_ - 1; ply >= 0; --ply) {
      // The lesser attack, which can use what it has learnt, saves most moves that lose a trial.
      if (DefenceList* defences = try_to_prove_loss(ply, budget, full_proof_nodes_ / defence_divisor)) {
        tried |= defences->try_next(budget, full_proof_nodes_) ||
                 (may_retry && defences->retry_next(prover_, budget, retry_factor * full_proof_nodes_));
        if (defences->all_lose()) reviews_[ply].value = win_for(other(side_after(ply)));
      }
      learn_from_move_played(ply);
    }
    return tried;
  }

  [[nodiscard]] bool move_played_leads_to(int ply, Outcome outcome) const {
    return ply < last_ply_ && reviews_[ply + 1].value == outcome;
  }

  // A move into a won position proves a win, and any move that keeps the value is among the best.
  void learn_from_move_played(int ply) {
    Review& review = reviews_[ply];
    const Outcome win = win_for(side_after(ply));
    if (move_played_leads_to(ply, win)) review.value = win;
    if (!review.value || !move_played_leads_to(ply, *review.value)) return;
    if (std::ranges::find(review.best, moves_[ply]) == review.best.end()) review.best.push_back(moves_[ply]);
  }

  void note_win(int ply, std::optional<Point> move) {
    if (move) reviews_[ply] = {.value = win_for(side_after(ply)), .best = {board_.grid().cell_of(*move)}};
  }

  void try_to_prove_win(int ply, BudgetTracker& budget, std::int64_t nodes) {
    if (!visit(ply, budget)) return;
    const Proof proof = prover_.prove_within(nodes, board_, side_after(ply), budget);
    attacks_exhausted_[ply] = proof.exhausted;
    note_win(ply, proof.winning_move);
  }

  // A loss needs every move refuted, so it is tried only once the move played is, or where none was played.
  // Returns the position's defences if it was tried.
  DefenceList* try_to_prove_loss(int ply, BudgetTracker& budget, std::int64_t nodes) {
    const Side side = side_after(ply);
    if (ply < last_ply_ && !move_played_leads_to(ply, win_for(other(side)))) return nullptr;
    if (!visit(ply, budget)) return nullptr;
    if (board_.threats().can_make(side, Threat::five)) {
      note_win(ply, board_.threats().first(side, Threat::five));
      return nullptr;
    }
    const auto played = ply < last_ply_ ? std::optional(moves_[ply]) : std::nullopt;
    DefenceList& defences = defences_.try_emplace(ply, board_, side, played, budget).first->second;
    defences.refute(prover_, budget, nodes);
    if (defences.all_lose()) reviews_[ply].value = win_for(other(side));
    return &defences;
  }

  Rules rules_;
  std::span<const Cell> moves_;
  int last_ply_;
  Board& board_;
  int board_ply_ = 0;
  Prover prover_;
  std::int64_t full_proof_nodes_;

  // By ply.
  std::vector<Review> reviews_;
  std::vector<bool> attacks_exhausted_;  // for the side to move
  std::map<int, DefenceList> defences_;
};

}  // namespace

std::vector<Review> review_by_proofs(const Rules& rules, std::span<const Cell> moves, Board& board,
                                     Budget budget) {
  const auto nodes_after = [&](std::size_t ply) {
    return std::min(budget.nodes, static_cast<std::int64_t>(max_work / node_cost(rules, ply)));
  };
  // A move must meet the same trial in a game of any length.
  const std::int64_t full_proof_nodes = nodes_after(0) / full_proofs_per_review;
  budget.nodes = nodes_after(moves.size());
  BudgetTracker tracker(std::move(budget));
  return ProofReview(rules, moves, board, full_proof_nodes).run(tracker);
}

}  // namespace inarow::search
