#include <inarow/engine/renju.hpp>

#include "renju_referee.hpp"

namespace inarow {

std::string_view describe(Foul foul) {
  switch (foul) {
    case Foul::overline: return "an overline";
    case Foul::double_four: return "a double four";
    case Foul::double_three: break;
  }
  return "a double three";
}

std::optional<Foul> renju_foul(const std::function<RenjuPoint(Cell)>& board, Cell cell) {
  return RenjuReferee(std::cref(board)).foul_at(cell);
}

}  // namespace inarow
