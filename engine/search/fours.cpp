#include "engine/search/fours.hpp"

#include <array>

namespace inarow::search {
namespace {

constexpr int most_fours_tried = 64;
constexpr std::size_t most_fours_a_position = 12;

class FourSearch {
 public:
  FourSearch(Board& board, Side attacker, Meter& meter, std::vector<Point>* zone)
      : board_(board), attacker_(attacker), defender_(other(attacker)), meter_(meter), zone_(zone) {}

  std::optional<WinByFours> attack(Point previous) {
    if (board_.has(attacker_, Threat::five)) return won(board_.first(attacker_, Threat::five), 1);
    if (board_.has(defender_, Threat::five)) {
      const Point block = board_.first(defender_, Threat::five);
      if (board_.count(defender_, Threat::five) > 1 || board_.threat(block, attacker_) < Threat::four)
        return {};
      return play_four(block);
    }
    if (board_.has(attacker_, Threat::open_four))
      return play_four(board_.first(attacker_, Threat::open_four));

    std::array<Point, most_fours_a_position> fours{};
    std::size_t count = 0;
    board_.for_each(attacker_, Threat::linked_four, Threat::four_three, [&](Point point) {
      const bool follows = previous == 0 || board_.line_between(previous, point) >= 0 ||
                           board_.threat(point, attacker_) == Threat::four_three;
      if (follows && count < fours.size()) fours[count++] = point;
    });
    for (const Point four : std::span(fours).first(count)) {
      if (++tried_ > most_fours_tried || meter_.spent()) break;
      if (const auto win = play_four(four)) return win;
    }
    return {};
  }

 private:
  // Precondition: the move leaves the defender no five.
  std::optional<WinByFours> play_four(Point four) {
    if (zone_ == nullptr && board_.threat(four, attacker_) == Threat::open_four) return WinByFours{four, 3};
    meter_.visit();
    board_.place(four, attacker_);
    std::optional<WinByFours> rest = WinByFours{.plies = 1};
    if (board_.count(attacker_, Threat::five) == 1) {
      meter_.visit();
      board_.place(board_.first(attacker_, Threat::five), defender_);
      rest = attack(four);
      board_.undo();
    }
    if (rest) add_to_zone(attacker_, Threat::five);
    board_.undo();
    if (!rest) return {};
    return won(four, rest->plies + 2);
  }

  WinByFours won(Point move, int plies) {
    if (zone_ != nullptr) zone_->push_back(move);
    add_to_zone(defender_, Threat::four);
    return {move, plies};
  }

  void add_to_zone(Side side, Threat least) {
    if (zone_ != nullptr)
      board_.for_each(side, least, Threat::five, [&](Point point) { zone_->push_back(point); });
  }

  Board& board_;
  Side attacker_;
  Side defender_;
  Meter& meter_;
  std::vector<Point>* zone_;
  int tried_ = 0;
};

}  // namespace

std::optional<WinByFours> win_by_fours(Board& board, Side attacker, Meter& meter, std::vector<Point>* zone) {
  return FourSearch(board, attacker, meter, zone).attack(0);
}

}  // namespace inarow::search
