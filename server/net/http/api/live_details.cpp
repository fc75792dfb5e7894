#include "server/net/http/api/live_details.hpp"

#include <memory>

#include "server/net/http/api/responses.hpp"

namespace inarow {
namespace {

LiveQuestion question_about(const States& games) {
  LiveQuestion question;
  for (const message::State& game : games) {
    for (const Side side : sides) {
      if (const auto& card = game.players[side]) question.players.push_back(card->id.number);
    }
    if (game.turn) question.positions.push_back({game.game, game.moves, game.turn, game.phase, game.clock});
  }
  return question;
}

void add_findings(States& games, const Findings& found) {
  std::size_t next_player = 0;
  std::size_t next_position = 0;
  for (message::State& game : games) {
    for (const Side side : sides) {
      if (auto& card = game.players[side]) card->online = found.players.at(next_player++).online;
    }
    if (!game.turn) continue;
    const RunningTimes& times = found.times.at(next_position++);
    game.clock = times.clock;
    game.deadline_ms = times.deadline_ms;
  }
}

}  // namespace

void respond_with_live_details(Play& play, States games, const Respond& respond,
                               const std::function<HttpResponse(States)>& make) {
  LiveQuestion question = question_about(games);
  const auto send = [respond, make,
                     shared = std::make_shared<States>(std::move(games))](const Findings& found) {
    add_findings(*shared, found);
    respond.from_encoder([make, shared] { return make(std::move(*shared)); });
  };
  play.ask(std::move(question), or_unavailable<Findings>(respond, send));
}

}  // namespace inarow
