// Proves forced wins by fours, threes and other threats, with a depth-first proof-number search.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/search/board.hpp"
#include "engine/search/meter.hpp"
#include "engine/search/moves.hpp"
#include "engine/search/position_table.hpp"

namespace inarow::search {

struct Proof {
  std::optional<Point> winning_move;
  // With no winning move: every attack that the prover knows was refuted, so more time would not help.
  bool exhausted = false;
};

// Every attacking move must leave a win by fours should the defender pass. The defender then tries each
// cell that could spoil that win, counter-fours included; anywhere else it still works. So a proof is
// certain.
class Prover {
 public:
  // The attacker is to move, in a game that is not over.
  Proof prove(Board& board, Side attacker, Meter& meter);

 private:
  static constexpr int deepest = 80;

  // Estimates of the work left for the side to move to get its way, and for the other side to. 0 is done.
  struct Work {
    std::uint32_t mover = 1;
    std::uint32_t waiter = 1;
  };
  struct Child {
    Point point = 0;
    Work work;
  };

  Work search(Side side, int ply, Work bound);
  std::optional<bool> list_attacks(int ply);
  std::optional<bool> list_defences();
  Work search_children(Side side, int ply, Work bound);
  [[nodiscard]] std::uint64_t salted(std::uint64_t key) const;

  Board* board_ = nullptr;
  Meter* meter_ = nullptr;
  Side attacker_ = Side::x;
  Point root_move_ = 0;
  PositionTable<Work, std::size_t{1} << 19U> table_;
  std::array<std::vector<Child>, deepest> children_;
  std::vector<Move> moves_;
  std::vector<Point> zone_;
};

}  // namespace inarow::search
