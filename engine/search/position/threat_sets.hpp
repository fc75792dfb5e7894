// For each side and threat, the set of free cells on which that side could make it.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "engine/search/patterns/stone.hpp"
#include "engine/search/patterns/threat.hpp"
#include "engine/search/position/grid.hpp"

namespace inarow::search {

// A cell is in one set for each side: that of its strongest threat. So "can make a four" means exactly
// `Threat::four`. The sets for `Threat::none` are written, to save a branch, but must never be read.
class ThreatSets {
 public:
  void reset(int point_count) {
    words_.assign(point_count / bits_per_word + 1, {});
    counts_ = {};
  }

  // Precondition: `from` is the cell's present threat.
  void change(Point point, Side side, Threat from, Threat to) {
    if (from == to) return;
    auto& words = words_[static_cast<unsigned>(point) / bits_per_word];
    const std::uint64_t bit = std::uint64_t{1} << (static_cast<unsigned>(point) % bits_per_word);
    words[set_of(side, from)] ^= bit;
    words[set_of(side, to)] ^= bit;
    --counts_[set_of(side, from)];
    ++counts_[set_of(side, to)];
  }

  [[nodiscard]] int count(Side side, Threat threat) const { return counts_[set_of(side, threat)]; }
  [[nodiscard]] bool can_make(Side side, Threat threat) const { return count(side, threat) > 0; }
  [[nodiscard]] bool can_make_any_four(Side side) const {
    return can_make(side, Threat::four) || can_make(side, Threat::four_closed_three) ||
           can_make(side, Threat::four_open_three) || can_make(side, Threat::open_four);
  }

  // Precondition: the side can make the threat.
  [[nodiscard]] Point first(Side side, Threat threat) const {
    const int set = set_of(side, threat);
    int word = 0;
    while (words_[word][set] == 0) ++word;
    return word * bits_per_word + std::countr_zero(words_[word][set]);
  }

  // Visits the cells of the threats from `strongest` down to `weakest`. `visit` must not change the board.
  template <typename Visit>
  void for_each(Side side, Threat weakest, Threat strongest, Visit visit) const {
    for (int threat = static_cast<int>(strongest); threat >= static_cast<int>(weakest); --threat) {
      const int set = set_of(side, static_cast<Threat>(threat));
      for (int left = counts_[set], word = 0; left > 0; ++word) {
        for (std::uint64_t bits = words_[word][set]; bits != 0; bits &= bits - 1, --left) {
          visit(word * bits_per_word + std::countr_zero(bits));
        }
      }
    }
  }

  // A bit for each forcing threat that the side to move can make, then for each that its opponent can.
  [[nodiscard]] unsigned forcing_threats(Side to_move) const {
    unsigned bits = 0;
    for (int bit = 0; bit < forcing_threat_count; ++bit) {
      const auto threat = static_cast<Threat>(static_cast<int>(first_forcing_threat) + bit);
      bits |= static_cast<unsigned>(can_make(to_move, threat)) << bit;
      bits |= static_cast<unsigned>(can_make(other(to_move), threat)) << (forcing_threat_count + bit);
    }
    return bits;
  }

 private:
  static constexpr int bits_per_word = 64;
  static constexpr int set_count = 2 * threat_count;

  static constexpr int set_of(Side side, Threat threat) {
    return 2 * static_cast<int>(threat) + index_of(side);
  }

  // A bit a point. All the sets' words for the same points lie together, since a move changes several.
  std::vector<std::array<std::uint64_t, set_count>> words_;
  std::array<std::int16_t, set_count> counts_{};
};

}  // namespace inarow::search
