// Follows two people through each of the four ways in which a swap2 opening can go.
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include <inarow/engine/swap2.hpp>

namespace inarow {
namespace {

// A letter an action, up to the eighth mark: `a` for a mark by the opener, `b` for one by the other player,
// and a capital for a choice.
std::string actions_with(const std::vector<Choice>& choices, Side openers_side) {
  Swap2 opening;
  Side opener = Side::x;
  std::string actions;
  std::vector<bool> laid_by_opener;
  auto choice = choices.begin();
  for (int ply = 0; ply < 8;) {
    const bool by_opener = opening.seat_to_act(ply) == opener;
    const bool choosing = opening.phase(ply) == Phase::choose;
    CHECK(opening.phase(ply).has_value() == (choice != choices.end()));
    CHECK(opening.allows(ply, Choice::x) == choosing);
    CHECK(opening.allows(ply, Choice::o) == choosing);
    CHECK(opening.allows(ply, Choice::more) == (choosing && ply == 3));
    if (choosing) {
      REQUIRE(choice != choices.end());
      actions += by_opener ? 'A' : 'B';
      if (opening.changes_seats(*choice)) opener = other(opener);
      opening.choose(*choice++);
    } else {
      actions += by_opener ? 'a' : 'b';
      laid_by_opener.push_back(by_opener);
      ++ply;
    }
    CHECK(opening.opener_seat() == opener);
    for (int number = 1; number <= ply; ++number) {
      CHECK((opening.seat_that_laid(number) == opener) == laid_by_opener.at(number - 1));
    }
  }
  CHECK(opener == openers_side);
  return actions;
}

TEST_CASE("under swap2 each chooser gets the side that they take, and whoever has o moves next") {
  CHECK(actions_with({Choice::x}, Side::o) == "aaaBababa");
  CHECK(actions_with({Choice::o}, Side::x) == "aaaBbabab");
  CHECK(actions_with({Choice::more, Choice::x}, Side::x) == "aaaBbbAbab");
  CHECK(actions_with({Choice::more, Choice::o}, Side::o) == "aaaBbbAaba");
}

}  // namespace
}  // namespace inarow
