#include "engine/search/review/proof_review.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "engine/search/evaluation/window_scores.hpp"
#include "engine/search/review/defence_list.hpp"

namespace inarow::search {
namespace {

// In nodes a proof.
constexpr std::int64_t first_round_nodes = 500;
constexpr std::int64_t last_round_nodes = 2'048'000;
constexpr int growth_per_round = 4;
// The latest unknown position decides which move lost the game, so those before it get this many times less.
constexpr int earlier_position_divisor = 8;

// A position is named by its ply: the number of moves made. A value, once set, is proven and never changes.
class ProofReview {
 public:
  ProofReview(const Rules& rules, std::span<const Cell> moves, Board& board, Prover& prover,
              BudgetTracker& budget)
      : rules_(rules),
        moves_(moves),
        last_ply_(static_cast<int>(moves.size())),
        board_(board),
        prover_(prover),
        budget_(budget),
        reviews_(initial_reviews(rules, moves)),
        attacks_exhausted_(reviews_.size()) {}

  std::vector<Review> run() {
    for (int ply = first_dead_draw(); ply <= last_ply_; ++ply) reviews_[ply].value = Outcome::draw;
    for (auto nodes = first_round_nodes; nodes <= last_round_nodes; nodes *= growth_per_round)
      run_round(nodes);
    for (const auto& [ply, defences] : defences_) {
      if (!reviews_[ply].value && ply < last_ply_) reviews_[ply].holds = defences.holding_moves();
    }
    return std::move(reviews_);
  }

 private:
  // A dead draw stays one, so bisection finds the first, or the ply after the last if there is none.
  // Most games have none, so the last position is tried first.
  int first_dead_draw() {
    int low = 0;
    int high = last_ply_ + 1;
    for (int ply = last_ply_; low < high && !budget_.check_expired(); ply = (low + high) / 2) {
      if (WindowScores(rules_, moves_.first(ply)).is_dead_draw()) {
        high = ply;
      } else {
        low = ply + 1;
      }
    }
    return high;
  }

  // Values are passed back along the moves played even when the budget has expired, since that is free.
  void run_round(std::int64_t round_nodes) {
    std::int64_t nodes = round_nodes;
    for (int ply = last_ply_; ply >= 0; --ply) {
      if (!reviews_[ply].value && !budget_.check_expired()) examine(ply, nodes);
      learn_from_move_played(ply);
      if (!reviews_[ply].value && ply < last_ply_) {
        nodes = std::max(first_round_nodes, round_nodes / earlier_position_divisor);
      }
    }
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

  // A loss needs every move refuted, so it is tried only once the move played is, or where none was played.
  void examine(int ply, std::int64_t nodes) {
    const bool may_be_won = !attacks_exhausted_[ply];
    const bool may_be_lost = ply == last_ply_ || move_played_leads_to(ply, win_for(other(side_after(ply))));
    if (!may_be_won && !may_be_lost) return;
    if (!board_.set_up(rules_, moves_.first(ply), &budget_)) return;
    if (may_be_won) try_to_prove_win(ply, nodes);
    if (may_be_lost && !reviews_[ply].value && !budget_.expired()) try_to_prove_loss(ply, nodes);
  }

  void try_to_prove_win(int ply, std::int64_t nodes) {
    const Side side = side_after(ply);
    const Proof proof = prover_.prove_within(nodes, board_, side, budget_);
    attacks_exhausted_[ply] = proof.exhausted;
    if (!proof.winning_move) return;
    reviews_[ply] = {.value = win_for(side), .best = {board_.grid().cell_of(*proof.winning_move)}};
  }

  // Precondition: the side to move cannot win in one.
  void try_to_prove_loss(int ply, std::int64_t nodes) {
    const Side side = side_after(ply);
    const auto played = ply < last_ply_ ? std::optional(moves_[ply]) : std::nullopt;
    DefenceList& defences = defences_.try_emplace(ply, board_, side, played).first->second;
    defences.refute(board_, prover_, budget_, nodes);
    if (defences.empty()) reviews_[ply].value = win_for(other(side));
  }

  Rules rules_;
  std::span<const Cell> moves_;
  int last_ply_;
  Board& board_;
  Prover& prover_;
  BudgetTracker& budget_;

  // By ply.
  std::vector<Review> reviews_;
  std::vector<bool> attacks_exhausted_;  // for the side to move
  std::map<int, DefenceList> defences_;
};

}  // namespace

std::vector<Review> review_by_proofs(const Rules& rules, std::span<const Cell> moves, Board& board,
                                     Prover& prover, BudgetTracker& budget) {
  return ProofReview(rules, moves, board, prover, budget).run();
}

}  // namespace inarow::search
