#include "tests/server/cluster/punctual_player.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace inarow::testing {
namespace {

constexpr int move_ms = 1000;

}  // namespace

bool is_punctual(const Settings& settings) { return settings.time && settings.time->initial_ms == move_ms; }

void PunctualPlayer::begin(ConnectionId opened) {
  connection = opened;
  is_welcome_ = is_seeking_ = false;
  game_.reset();
  ask_again_at_ = {};
}

void PunctualPlayer::hear(const Heard& message) {
  const std::string type = message.text("type");
  if (type == "welcome") {
    token_ = message.text("token");
    is_welcome_ = true;
  } else if (type == "seeking") {
    is_seeking_ = true;
  } else if (type == "state" || type == "moved" || type == "over") {
    hear_of_game(message);
  } else {
    return;
  }
  ask_again_at_ = {};
}

void PunctualPlayer::hear_of_game(const Heard& message) {
  is_seeking_ = false;
  if (!message.text("result").empty()) {
    ++games_finished_;
    game_.reset();
  } else if (message.text("type") == "state") {
    game_ = {message.text("game"), message.text("you"), message.text("turn"),
             cells_of(*message.root.member("moves"))};
  } else if (game_) {
    game_->moves.push_back({message.number({"row"}), message.number({"col"})});
    game_->turn = message.text("turn");
  }
}

std::optional<std::string> PunctualPlayer::next_request(Instant now) {
  if (now < ask_again_at_ || is_seeking_ || (game_ && game_->turn != game_->side)) return std::nullopt;
  ask_again_at_ = now + Millis(200);
  if (!is_welcome_)
    return token_.empty() ? R"({"type":"hello"})" : fmt::format(R"({{"type":"hello","token":"{}"}})", token_);
  if (!game_) return fmt::format(R"({{"type":"seek","rated":true,"time":{{"move_ms":{}}}}})", move_ms);
  int free = 0;
  while (std::ranges::count(game_->moves, Cell{free / 3, free % 3}) > 0) ++free;
  return fmt::format(R"({{"type":"move","game":"{}","row":{},"col":{},"ply":{}}})", game_->id, free / 3,
                     free % 3, game_->moves.size() + 1);
}

}  // namespace inarow::testing
