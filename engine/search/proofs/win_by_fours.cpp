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
    if (board_.threat(block, attacker_) < Threat::four) return std::nullopt;
    return play_four(block);
  }

  std::optional<WinByFours> try_fours(Point previous_four) {
    // They are copied out first, since playing one changes the sets.
    std::array<Point, max_fours_per_node> fours{};
    std::size_t count = 0;
    threats().for_each(attacker_, Threat::four_closed_three, Threat::four_open_three, [&](Point four) {
      if (count < fours.size() && may_follow(previous_four, four)) fours[count++] = four;
    });
    for (const Point four : std::span(fours).first(count)) {
      if (++fours_tried_ > max_fours_tried || budget_.expired()) break;
      if (const auto win = play_four(four)) return win;
    }
    return std::nullopt;
  }

  // Unrelated fours are left out, or the search would try them in every order.
  [[nodiscard]] bool may_follow(Point previous_four, Point four) const {
    return previous_four == no_point || board_.threat(four, attacker_) == Threat::four_open_three ||
           board_.grid().shared_direction(previous_four, four);
  }

  // Precondition: the move leaves the defender no five to make.
  std::optional<WinByFours> play_four(Point four) {
    // An open four wins without being played, unless the zone needs its two ends.
    if (zone_ == nullptr && board_.threat(four, attacker_) == Threat::open_four) {
      return WinByFours{four, plies_per_four + plies_to_win_by_five};
    }
    budget_.count_node();
    board_.place(four, attacker_);
    std::optional<WinByFours> rest = WinByFours{.plies = plies_to_win_by_five};
    if (threats().count(attacker_, Threat::five) == 1) rest = search_after_block(four);
    if (rest) add_to_zone(attacker_, Threat::five);
    board_.undo();
    if (!rest) return std::nullopt;
    return record_win(four, plies_per_four + rest->plies);
  }

  std::optional<WinByFours> search_after_block(Point four) {
    budget_.count_node();
    board_.place(threats().first(attacker_, Threat::five), defender_);
    const auto win = search(four);
    board_.undo();
    return win;
  }

  WinByFours record_win(Point move, int plies) {
    if (zone_ != nullptr) zone_->push_back(move);
    add_to_zone(defender_, Threat::four);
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
