#include "server/play/tournaments/forfeits.hpp"

#include <stdexcept>

namespace inarow {

int count_games(const event::Forfeited& forfeited) {
  int games = 0;
  for (const event::Forfeited::Run& run : forfeited.runs) games += run.games;
  return games;
}

ForfeitedGame forfeited_game(const event::Forfeited& forfeited, int index) {
  ForfeitedGame game{.id = forfeited.first_game};
  game.id.number = GameNumber{value_of(game.id.number) + index};
  for (const event::Forfeited::Run& run : forfeited.runs) {
    if (index < run.games) {
      const Side side = index % 2 == 0 ? run.first_side : other(run.first_side);
      game.seats[side] = forfeited.player;
      game.seats[other(side)] = run.opponent;
      if (run.opponent_wins) game.result = victory_of(other(side));
      return game;
    }
    index -= run.games;
  }
  throw std::out_of_range("there is no such forfeited game");
}

GameLog forfeited_log(const event::Announced& tournament, const event::Forfeited& forfeited, int index) {
  const ForfeitedGame game = forfeited_game(forfeited, index);
  const std::int64_t initial_ms = tournament.settings.time.value_or(TimeControl{}).initial_ms;
  return {event::Created{.id = game.id,
                         .settings = tournament.settings,
                         .kind = GameKind::tournament,
                         .seats = {game.seats.x, game.seats.o},
                         .unix_ms = forfeited.unix_ms,
                         .tournament = tournament.id},
          event::Ended{.result = game.result,
                       .reason = Reason::abandoned,
                       .remaining_ms = {initial_ms, initial_ms},
                       .unix_ms = forfeited.unix_ms,
                       .detail = Detail::forfeit}};
}

}  // namespace inarow
