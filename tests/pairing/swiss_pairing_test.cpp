#include "server/play/pairing/swiss_pairing.hpp"

#include <doctest/doctest.h>

#include <string>

#include "tests/pairing/brute_force.hpp"

namespace inarow {
namespace {

using enum Side;

// Such as "0-1 3-2 bye 4", with x first in each pair.
std::string paired(const Entrants& entrants, int rounds_after_this = 0) {
  const std::optional<SwissRound> round = pair_swiss_round(entrants, rounds_after_this);
  if (!round) return "impossible";
  std::string text;
  for (const SwissRound::Pair pair : round->pairs) {
    text += (text.empty() ? "" : " ") + std::to_string(pair.x) + "-" + std::to_string(pair.o);
  }
  return round->bye ? text + " bye " + std::to_string(*round->bye) : text;
}

TEST_CASE("the smallest fields") {
  CHECK(paired({}) == "");
  CHECK(paired({{}}, 3) == " bye 0");
  CHECK(paired({{.had_bye = true}}) == "impossible");
  CHECK(paired({{}, {}}, 49) == "0-1");
  CHECK(paired({{.met = {1}}, {.met = {0}}}) == "impossible");
}

TEST_CASE("like scores meet, and the leaders are listed first") {
  CHECK(paired({{0}, {4}, {1}, {5}}) == "1-3 0-2");
}

TEST_CASE("scores of any size are told apart") {
  CHECK(paired({{1}, {500'000'000}, {100'000'000}, {400'000'000}, {0}}) == "1-3 0-2 bye 4");
}

TEST_CASE("the bye passes over those who had one, and those whom the others need") {
  CHECK(paired({{0}, {2}, {4}}) == "1-2 bye 0");
  CHECK(paired({{.half_points = 0, .had_bye = true}, {2}, {4}}) == "0-2 bye 1");
  CHECK(paired({{0}, {.half_points = 2, .met = {2}}, {.half_points = 4, .met = {1}}}) == "0-2 bye 1");
}

TEST_CASE("a late entrant plays, if an equal score can take the bye") {
  CHECK(paired({{0}, {0, {o}}, {2, {x}}}) == "0-2 bye 1");
  CHECK(paired({{0, {o}}, {0}, {2, {x}}}) == "1-2 bye 0");
}

TEST_CASE("sides even out first, and then alternate") {
  CHECK(paired({{0, {x}}, {0, {o}}}) == "1-0");
  CHECK(paired({{0, {x, x, o}}, {0, {o, x}}}) == "1-0");
  CHECK(paired({{0, {o, x}}, {0, {x, o}}}) == "1-0");
}

TEST_CASE("scores give way to a third x running, but not to a second") {
  CHECK(paired({{4, {x, x}}, {4, {x, x}}, {0, {o, o}}, {0, {o, o}, {0}}}) == "2-0 3-1");
  CHECK(paired({{4, {x}}, {4, {x}}, {0, {o}}, {0, {o}}}) == "0-1 2-3");
}

TEST_CASE("scores give way to the later rounds") {
  // These have met around a ring. Pairing across it would leave two triangles, which can't be paired.
  Entrants entrants;
  for (std::size_t index = 0; index < 6; ++index) {
    entrants.push_back(
        {.half_points = static_cast<int>(index % 3), .met = {(index + 1) % 6, (index + 5) % 6}});
  }
  CHECK(paired(entrants, 0) == "2-5 1-4 0-3");
  CHECK(paired(entrants, 1) != "2-5 1-4 0-3");
  CHECK(paired(entrants, 1) != "impossible");
}

}  // namespace
}  // namespace inarow
