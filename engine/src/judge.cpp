#include <inarow/engine/judge.hpp>

namespace inarow {
namespace {

Verdict verdict_on(const Game& game) {
  switch (game.outcome()) {
    case Outcome::x: return Verdict::a;
    case Outcome::o: return Verdict::b;
    case Outcome::draw: return Verdict::draw;
    case Outcome::pending: break;
  }
  return Verdict::pending;
}

}  // namespace

Judgement judge(std::span<const Cell> moves, Rules rules) {
  Game game(rules);
  for (const Cell cell : moves) {
    const auto cause = game.play(game.turn(), cell);
    if (!cause) continue;
    const std::size_t number = game.moves().size() + 1;
    if (game.outcome() == Outcome::o || !game.foul_at(cell))
      return {verdict_on(game), IllegalMove{number, *cause}};
    if (number == moves.size()) return {Verdict::b, std::nullopt};
    return {Verdict::b, IllegalMove{number + 1, Illegal::game_over}};
  }
  return {verdict_on(game), std::nullopt};
}

std::string_view name_of(Verdict verdict) {
  switch (verdict) {
    case Verdict::a: return "A";
    case Verdict::b: return "B";
    case Verdict::draw: return "Draw";
    case Verdict::pending: break;
  }
  return "Pending";
}

}  // namespace inarow
