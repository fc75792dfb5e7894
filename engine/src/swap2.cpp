#include <inarow/engine/swap2.hpp>

namespace inarow {

std::optional<Phase> Swap2::phase(int ply) const {
  if (sides_taken_) return std::nullopt;
  return ply < marks_to_lay() ? Phase::place : Phase::choose;
}

Side Swap2::seat_to_act(int ply) const {
  return phase(ply) == Phase::choose ? chooser_seat() : seat_that_laid(ply + 1);
}

bool Swap2::allows(int ply, Choice choice) const {
  return phase(ply) == Phase::choose && !(choice == Choice::more && laid_more_);
}

bool Swap2::changes_seats(Choice choice) const {
  return choice == (chooser_seat() == Side::x ? Choice::o : Choice::x);
}

void Swap2::choose(Choice choice) {
  if (changes_seats(choice)) opener_seat_ = Side::o;
  (choice == Choice::more ? laid_more_ : sides_taken_) = true;
}

Side Swap2::seat_that_laid(int number) const {
  if (number <= marks_at_first_choice) return opener_seat_;
  return number <= marks_to_lay() ? other(opener_seat_) : side_after(number - 1);
}

}  // namespace inarow
