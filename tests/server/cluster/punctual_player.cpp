#include "tests/server/cluster/punctual_player.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace inarow::testing {
namespace {

constexpr int move_ms = 1000;

}  // namespace

bool is_punctual(const Settings& settings) { return settings.time && settings.time->initial_ms == move_ms; }

void PunctualPlayer::begin(ConnectionId opened) {
  connection = opened;
  is_welcome_ = is_seeking_ = false;
  games_.clear();
  ask_again_at_ = {};
}

void PunctualPlayer::hear(const Heard& message) {
  const std::string type = message.text("type");
  if (type == "welcome") {
    token_ = message.text("token");
    is_welcome_ = true;
  } else if (type == "error") {
    is_seeking_ = false;
    return;
  } else if (type == "state" || type == "moved" || type == "over") {
    hear_of_game(message);
  } else {
    return;
  }
  ask_again_at_ = {};
}

void PunctualPlayer::hear_of_game(const Heard& message) {
  const std::string id = message.text("game");
  if (!message.text("result").empty()) {
    ++games_finished_;
    games_.erase(id);
  } else if (message.text("type") == "state") {
    is_seeking_ = false;
    games_[id] = {message.text("you"), message.text("turn"), cells_of(*message.root.member("moves"))};
  } else {
    games_.at(id).moves.push_back({message.number({"row"}), message.number({"col"})});
    games_.at(id).turn = message.text("turn");
  }
}

std::optional<std::string> PunctualPlayer::next_request(Instant now) {
  if (now < ask_again_at_) return std::nullopt;
  ask_again_at_ = now + Millis(200);
  if (!is_welcome_) {
    return token_.empty() ? R"({"type":"hello"})" : fmt::format(R"({{"type":"hello","token":"{}"}})", token_);
  }
  for (const auto& [id, game] : games_) {
    if (game.turn != game.side) continue;
    int free = 0;
    while (std::ranges::count(game.moves, Cell{free / 3, free % 3}) > 0) ++free;
    return fmt::format(R"({{"type":"move","game":"{}","row":{},"col":{},"ply":{}}})", id, free / 3, free % 3,
                       game.moves.size() + 1);
  }
  if (!games_.empty() || std::exchange(is_seeking_, true)) return std::nullopt;
  return fmt::format(R"({{"type":"seek","rated":true,"time":{{"move_ms":{}}}}})", move_ms);
}

}  // namespace inarow::testing
