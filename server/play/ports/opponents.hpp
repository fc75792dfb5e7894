// What `play` needs of the search: the built-in opponents' moves and answers to draw offers.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/search/level.hpp"
#include "protocol/ids.hpp"
#include "protocol/terms.hpp"
#include "server/play/time/time.hpp"

namespace inarow {

struct SearchJob {
  GameNumber game{};
  std::uint64_t ticket = 0;
  Rules rules;
  std::vector<Cell> moves;
  Side side = Side::x;
  bool is_to_act = true;  // otherwise the job only asks about a draw
  std::optional<Phase> phase;
  Level level = Level::easy;
  std::string address;       // the person's
  Duration think{};          // this and the next count from the call
  Duration useless_after{};  // by then a fallback move has been played
  std::uint64_t seed = 0;
};

struct SearchResult {
  GameNumber game{};
  std::uint64_t ticket = 0;
  std::optional<Cell> move;  // when it was `side`'s turn
  bool accepts_draw = false;
  std::optional<Choice> choice;  // in place of the move
};

class Opponents {
 public:
  virtual ~Opponents() = default;

  // Answers through `Service::searched`, never from inside this call, or not at all under load.
  virtual void think(SearchJob job) = 0;
};

}  // namespace inarow
