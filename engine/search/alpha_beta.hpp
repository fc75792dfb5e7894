// The search that picks a move on a large board: selective, iteratively deepened alpha-beta.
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

// Its scores are opinions, even those that say "won": only the prover proves.
class AlphaBeta {
 public:
  static constexpr int won = 30'000;  // less the plies that it takes
  static constexpr int decided = 29'000;

  // Moves the best of `moves`, which must not be empty, to the front, and returns its score.
  // Of equal moves the earlier is kept. Precondition: the side cannot win in one.
  int rank(Board& board, Side side, std::vector<Point>& moves, Meter& meter);

 private:
  static constexpr int deepest = 100;

  enum class Bound : std::uint8_t { upper, exact, lower };
  struct Entry {
    std::int16_t score;
    std::int16_t move;
    std::int16_t depth;
    Bound bound;
  };
  struct Node {
    Side side;
    int ply;
    int depth;
    int alpha;
    int beta;
    bool after_pass = false;
  };
  struct Result {
    int score = -won;
    Point move = 0;
  };

  int search_root(Node node, std::vector<Point>& moves);
  int search(Node node);
  int search_after(const Node& node, Point move, int cost, int reduction, bool first);
  [[nodiscard]] std::optional<int> plain_result(const Node& node) const;
  static std::optional<int> recalled(const Entry& known, const Node& node);
  std::optional<int> cut_off(const Node& node, int standing);
  Result search_moves(Node node, Point hint, int standing);

  Board* board_ = nullptr;
  Meter* meter_ = nullptr;
  PositionTable<Entry, std::size_t{1} << 20U> table_;
  std::array<std::vector<Move>, deepest> moves_;
  std::array<Point, deepest> killers_{};
};

}  // namespace inarow::search
