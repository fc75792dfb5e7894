// The swap2 opening, which settles who plays which side. The marks themselves are a `Game`'s.
#pragma once

#include <cstdint>
#include <optional>

#include <inarow/engine/rules.hpp>

namespace inarow {

enum class Phase : std::uint8_t { place, choose };
enum class Choice : std::uint8_t { x, o, more };

// The opener starts in x's seat and lays three marks. The other player takes x, takes o, or lays two more and
// leaves the choice to the opener. `ply` is the number of marks on the board.
class Swap2 {
 public:
  static constexpr int marks_at_first_choice = 3;
  static constexpr int marks_at_second_choice = 5;

  // Nothing once the sides are taken.
  [[nodiscard]] std::optional<Phase> phase(int ply) const;
  [[nodiscard]] Side seat_to_act(int ply) const;
  [[nodiscard]] bool allows(int ply, Choice choice) const;

  // Precondition of both: the choice is allowed.
  [[nodiscard]] bool changes_seats(Choice choice) const;
  void choose(Choice choice);

  // Where they sit now: the opener, and whoever laid the mark with this number, from 1.
  [[nodiscard]] Side opener_seat() const { return opener_seat_; }
  [[nodiscard]] Side seat_that_laid(int number) const;

 private:
  [[nodiscard]] int marks_to_lay() const {
    return laid_more_ ? marks_at_second_choice : marks_at_first_choice;
  }
  [[nodiscard]] Side chooser_seat() const { return laid_more_ ? Side::x : Side::o; }

  bool laid_more_ = false;
  bool sides_taken_ = false;
  Side opener_seat_ = Side::x;
};

}  // namespace inarow
