#include "bots/match/entrants/engine_entrant.hpp"

#include "bots/bot.hpp"
#include "bots/gomocup/bridge.hpp"

namespace inarow::match {

void play_for_engine(const EngineEntrant& entrant) {
  if (const auto objection = bots::gomocup_objection_to(entrant.rules)) throw std::runtime_error(*objection);
  auto bridge = bots::make_bridge({entrant.command, entrant.limits.move_time, entrant.limits.start_time});
  const std::atomic<bool> never_stop = false;
  bridge->prepare({.id = "start", .game = Game(entrant.rules)}, never_stop);
  bots::play({.address = bots::parse_address(entrant.url).value(),
              .name = entrant.name,
              .tournament = entrant.tournament},
             std::move(bridge));
}

}  // namespace inarow::match
