#include "engine/search/review.hpp"

#include <algorithm>
#include <map>

#include <inarow/engine/game.hpp>

#include "engine/search/moves.hpp"
#include "engine/search/survey.hpp"

namespace inarow::search {
namespace {

constexpr std::int64_t first_effort = 500;  // in nodes a proof
constexpr std::int64_t last_effort = 2'048'000;
constexpr std::size_t most_holds = 12;

// Blank reviews, but for the result of a finished game.
std::vector<Review> start_reviews(const Rules& rules, std::span<const Cell> moves) {
  Game game(rules);
  for (const Cell cell : moves) game.play(game.turn(), cell);
  std::vector<Review> reviews(moves.size() + 1);
  if (game.outcome() != Outcome::pending) reviews.back().value = game.outcome();
  return reviews;
}

class Reviewer {
 public:
  Reviewer(const Rules& rules, std::span<const Cell> moves, Board& board, Prover& prover, Meter& meter)
      : rules_(rules),
        moves_(moves),
        board_(board),
        prover_(prover),
        meter_(meter),
        reviews_(start_reviews(rules, moves)),
        no_attack_(reviews_.size()) {}

  std::vector<Review> run() {
    mark_dead_draws();
    for (std::int64_t round = first_effort; round <= last_effort; round *= 4) {
      effort_ = round;
      for (int ply = static_cast<int>(moves_.size()); ply >= 0; --ply) {
        if (!reviews_[ply].value && !meter_.poll()) examine(ply);
        credit_move_played(ply);
        // The last unknown position decides which move lost the game, so those before it get less.
        if (!reviews_[ply].value && ply < static_cast<int>(moves_.size()))
          effort_ = std::max(first_effort, round / 8);
      }
    }
    for (const auto& [ply, defences] : defences_) list_holds(reviews_[ply], defences);
    return std::move(reviews_);
  }

 private:
  struct Defence {
    Cell cell;
    bool searched = false;
    bool safe = false;  // from every attack that the prover knows
  };

  // Once neither side has a line left to fill, that stays so: bisection finds the first such position.
  void mark_dead_draws() {
    const auto is_alive = [&](std::size_t ply) {
      if (meter_.poll()) return true;
      const Survey survey(rules_, moves_.first(ply));
      return survey.has_room(Side::x) || survey.has_room(Side::o);
    };
    std::size_t dead = reviews_.size();
    for (std::size_t alive = 0, probe = dead - 1; alive < dead; probe = (alive + dead) / 2) {
      if (is_alive(probe)) {
        alive = probe + 1;
      } else {
        dead = probe;
      }
    }
    for (; dead < reviews_.size(); ++dead) reviews_[dead].value = Outcome::draw;
  }

  [[nodiscard]] bool next_is(int ply, Outcome outcome) const {
    return ply < static_cast<int>(moves_.size()) && reviews_[ply + 1].value == outcome;
  }

  // A move into a won position proves a win, and any move that keeps the value is known to.
  void credit_move_played(int ply) {
    Review& review = reviews_[ply];
    if (next_is(ply, win_for(side_after(ply)))) review.value = reviews_[ply + 1].value;
    if (review.value && next_is(ply, *review.value) &&
        std::ranges::find(review.best, moves_[ply]) == review.best.end()) {
      review.best.push_back(moves_[ply]);
    }
  }

  Proof prove(Side attacker) {
    Meter part(meter_, 1, effort_);
    return prover_.prove(board_, attacker, part);
  }

  void examine(int ply) {
    const Side side = side_after(ply);
    const bool may_be_lost = next_is(ply, win_for(other(side))) || ply == static_cast<int>(moves_.size());
    if (no_attack_[ply] && !may_be_lost) return;
    if (!board_.set_up(rules_, moves_.first(ply), &meter_)) return;
    if (!no_attack_[ply]) {
      const Proof proof = prove(side);
      no_attack_[ply] = proof.exhausted;
      if (proof.winning_move) {
        reviews_[ply] = {win_for(side), {board_.cell_of(*proof.winning_move)}};
        return;
      }
    }
    if (may_be_lost && !meter_.spent() && refute_defences(ply)) reviews_[ply].value = win_for(other(side));
  }

  // Every move but the one played, leaving out only those that lose at once to a four or an open three.
  [[nodiscard]] std::vector<Defence> list_defences(int ply) const {
    const Side side = side_after(ply);
    std::vector<Move> moves;
    if (board_.has(other(side), Threat::five) || board_.has(other(side), Threat::open_four)) {
      list_moves(board_, side, Threat::two, moves);
    } else {
      board_.for_each_free([&](Point point) { moves.push_back({point, board_.promise(point, side)}); });
    }
    keep_best(moves, moves.size());
    std::vector<Defence> defences;
    for (const Move move : moves) {
      const Cell cell = board_.cell_of(move.point);
      if (ply == static_cast<int>(moves_.size()) || cell != moves_[ply]) defences.push_back({cell});
    }
    return defences;
  }

  // Returns whether every move is now proven to lose. Precondition: the side to move cannot win in one.
  bool refute_defences(int ply) {
    const Side side = side_after(ply);
    if (!defences_.contains(ply)) defences_[ply] = list_defences(ply);
    std::vector<Defence> standing;
    for (Defence defence : defences_[ply]) {
      if (!defence.safe && standing.size() < most_holds && !meter_.spent()) {
        board_.place(board_.point_of(defence.cell), side);
        const Proof proof = prove(other(side));
        board_.undo();
        if (proof.winning_move) continue;
        defence.safe = proof.exhausted;
        defence.searched = defence.searched || !meter_.spent();
      }
      standing.push_back(defence);
    }
    defences_[ply] = standing;
    return standing.empty();
  }

  void list_holds(Review& review, const std::vector<Defence>& defences) const {
    if (review.value || &review == &reviews_.back()) return;
    for (const Defence& defence : defences) {
      if (defence.searched) review.holds.push_back(defence.cell);
    }
  }

  Rules rules_;
  std::span<const Cell> moves_;
  Board& board_;
  Prover& prover_;
  Meter& meter_;
  std::int64_t effort_ = 0;
  std::vector<Review> reviews_;
  std::vector<bool> no_attack_;                   // by ply: the prover has run out of attacks for the mover
  std::map<int, std::vector<Defence>> defences_;  // by ply: the moves not yet proven to lose
};

}  // namespace

std::vector<Review> review_exactly(Solver& solver, std::span<const Cell> moves) {
  std::vector<Review> reviews = start_reviews(solver.rules(), moves);
  for (std::size_t ply = 0; ply < reviews.size(); ++ply) {
    if (!reviews[ply].value) reviews[ply] = solver.review(moves.first(ply));
  }
  return reviews;
}

std::vector<Review> review_by_proofs(const Rules& rules, std::span<const Cell> moves, Board& board,
                                     Prover& prover, Meter& meter) {
  return Reviewer(rules, moves, board, prover, meter).run();
}

}  // namespace inarow::search
