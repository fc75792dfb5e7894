#include "engine/search/proofs/win_by_fours.hpp"

#include <array>
#include <span>

namespace inarow::search {
namespace {

// The other searches run this one at every new node, so it must stay small.
constexpr int max_fours_tried = 64;
constexpr std::size_t max_fours_per_node = 12;

constexpr int plies_to_win_by_five = 1;
constexpr int plies_per_four = 2;  // the four and its block

class FourSearch {
 public:
  FourSearch(Board& board, Side attacker, BudgetTracker& budget, std::vector<Point>* zone)
      : board_(board), attacker_(attacker), defender_(other(attacker)), budget_(budget), zone_(zone) {}

  std::optional<WinByFours> search(Point previous_four) {
    if (threats().can_make(attacker_, Threat::five)) {
      return record_win(threats().first(attacker_, Threat::five), plies_to_win_by_five);
    }
    if (threats().can_make(defender_, Threat::five)) return block_with_four();
    if (threats().can_make(attacker_, Threat::open_four)) {
      return play_four(threats().first(attacker_, Threat::open_four));
    }
    return try_fours(previous_four);
  }

 private:
  [[nodiscard]] const ThreatSets& threats() const { return board_.threats(); }

  // The defender has a four of its own. The series goes on only if blocking that makes a four too.
  std::optional<WinByFours> block_with_four() {
    const Point block = threats().first(defender_, Threat::five);
    if (threats().count(defender_, Threat::five) > 1) return std::nullopt;
    if (board_.threat(block, attacker_) < Threat::four || !may_play(block)) return std::nullopt;
    return play_four(block);
  }

  std::optional<WinByFours> try_fours(Point previous_four) {
    // They are copied out first, since playing one changes the sets.
    std::array<Point, max_fours_per_node> fours{};
    std::size_t count = 0;
    const auto add = [&](Point four) {
      if (count < fours.size()) fours[count++] = four;
    };
    if (board_.can_foul(defender_)) for_each_four_at_a_foul(add);
    threats().for_each(attacker_, Threat::four_closed_three, Threat::four_open_three, [&](Point four) {
      if (may_follow(previous_four, four) && may_play(four)) add(four);
    });
    for (const Point four : std::span(fours).first(count)) {
      if (++fours_tried_ > max_fours_tried || budget_.expired()) break;
      if (const auto win = play_four(four)) return win;
    }
    return std::nullopt;
  }

  // The fours that x might have to block with a foul.
  template <typename Visit>
  void for_each_four_at_a_foul(Visit visit) const {
    threats().for_each(defender_, foul_threat, Threat::four_open_three, [&](Point block) {
      if (board_.threat(block, attacker_) < Threat::four ||
          board_.foul_risk(block, defender_) == FoulRisk::none)
        return;
      threats().for_each(attacker_, Threat::four, Threat::four_open_three, [&](Point four) {
        const auto direction = board_.grid().shared_direction(four, block);
        if (four != block && direction && board_.shape(four, attacker_, *direction) >= Shape::four)
          visit(four);
      });
    });
  }

  // A stone far outside the zone can make a false three real, so a win with a zone risks no foul at all.
  [[nodiscard]] bool may_play(Point four) const {
    if (zone_ != nullptr) return board_.foul_risk(four, attacker_) == FoulRisk::none;
    return !board_.is_forbidden(attacker_, four);
  }

  // Unrelated fours are left out, or the search would try them in every order.
  [[nodiscard]] bool may_follow(Point previous_four, Point four) const {
    return previous_four == no_point || board_.threat(four, attacker_) == Threat::four_open_three ||
           board_.grid().shared_direction(previous_four, four);
  }

  // Precondition: the move leaves the defender no five to make.
  std::optional<WinByFours> play_four(Point four) {
    // An open four wins without being played, unless the zone needs its two ends or it may leave x no move.
    if (zone_ == nullptr && board_.threat(four, attacker_) == Threat::open_four &&
        !board_.may_run_out_of_moves(defender_)) {
      return WinByFours{four, plies_per_four + plies_to_win_by_five};
    }
    budget_.count_node();
    board_.place(four, attacker_);
    const std::optional<WinByFours> rest = search_after_four(four);
    if (rest) add_to_zone(attacker_, Threat::five);
    board_.undo();
    if (!rest) return std::nullopt;
    return record_win(four, plies_per_four + rest->plies);
  }

  std::optional<WinByFours> search_after_four(Point four) {
    if (threats().count(attacker_, Threat::five) == 1) {
      const Point block = threats().first(attacker_, Threat::five);
      if (!board_.is_forbidden(defender_, block)) return search_after_block(four, block);
      if (zone_ != nullptr) board_.add_cells_deciding_foul(block, *zone_);
    }
    if (board_.has_only_fouls(defender_)) return std::nullopt;
    return WinByFours{.plies = plies_to_win_by_five};
  }

  std::optional<WinByFours> search_after_block(Point four, Point block) {
    budget_.count_node();
    board_.place(block, defender_);
    const auto win = search(four);
    board_.undo();
    return win;
  }

  WinByFours record_win(Point move, int plies) {
    if (zone_ == nullptr) return {move, plies};
    zone_->push_back(move);
    // A four that is a foul at this stage may have been legal before the series.
    add_to_zone(defender_, board_.can_foul(defender_) ? foul_threat : Threat::four);
    if (board_.may_run_out_of_moves(defender_)) {
      board_.for_each_free([&](Point point) { zone_->push_back(point); });
    }
    return {move, plies};
  }

  void add_to_zone(Side side, Threat weakest) {
    if (zone_ == nullptr) return;
    threats().for_each(side, weakest, Threat::five, [&](Point point) { zone_->push_back(point); });
  }

  Board& board_;
  Side attacker_;
  Side defender_;
  BudgetTracker& budget_;
  std::vector<Point>* zone_;
  int fours_tried_ = 0;
};

}  // namespace

std::optional<WinByFours> find_win_by_fours(Board& board, Side attacker, BudgetTracker& budget,
                                            std::vector<Point>* relevance_zone) {
  return FourSearch(board, attacker, budget, relevance_zone).search(no_point);
}

}  // namespace inarow::search
