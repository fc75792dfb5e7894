// The games that a `Forfeited` event stands for.
#pragma once

#include "server/play/events/game_events.hpp"
#include "server/play/events/tournament_events.hpp"

namespace inarow {

struct ForfeitedGame {
  GameId id;
  BySide<PlayerNumber> seats;
  Result result = Result::aborted;
};

int count_games(const event::Forfeited& forfeited);

// `index` counts from 0, and must be below `count_games`.
ForfeitedGame forfeited_game(const event::Forfeited& forfeited, int index);
GameLog forfeited_log(const event::Announced& tournament, const event::Forfeited& forfeited, int index);

}  // namespace inarow
