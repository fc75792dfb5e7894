#include "server/play/matchmaking/seeks.hpp"

namespace inarow {
namespace {

bool accepts(Against against, const Player& opponent) {
  return against == Against::anyone || (against == Against::bots) == opponent.bot;
}

}  // namespace

Refused Seeks::seek(const Requester& requester, const request::Seek& seek) {
  if (auto refusal = limits_.admit_game(requester)) return refusal;
  const Player& player = *requester.player;
  withdraw(player);

  // The opponent's seek is withdrawn on the notice that their game has started, as for any other game.
  if (const Player* opponent = find_opponent(player, seek)) {
    event::Created created{.settings = seek.settings, .kind = GameKind::paired};
    const Side side = random_side(random_);
    created.seats[side] = player.number();
    created.seats[other(side)] = opponent->number();
    actions_.open(std::move(created));
  } else {
    seek_of_[player.number()] =
        queue_.emplace(key_of(seek.settings), Seek{requester.connection, requester.player, seek.against});
    commits_.tell(requester.connection, message::Seeking{seek.settings, seek.against});
  }
  return std::nullopt;
}

Refused Seeks::cancel(const Requester& requester) {
  withdraw(*requester.player);
  commits_.tell(requester.connection, message::Cancelled{});
  return std::nullopt;
}

void Seeks::withdraw(const Player& player) {
  const auto found = seek_of_.find(player.number());
  if (found == seek_of_.end()) return;
  queue_.erase(found->second);
  seek_of_.erase(found);
}

void Seeks::connection_closed(const Requester& requester) {
  const auto found = seek_of_.find(requester.player->number());
  if (found == seek_of_.end()) return;
  const Seek& seek = found->second->second;
  if (seek.connection == requester.connection) withdraw(*requester.player);
}

Seeks::Key Seeks::key_of(const Settings& settings) {
  const Rules& rules = settings.rules;
  const TimeControl time = settings.time.value_or(TimeControl{});
  return {rules.rows(),       rules.cols(),    rules.k,           rules.rule,    rules.gravity,
          rules.opening_rule, time.initial_ms, time.increment_ms, time.per_move, settings.rated};
}

const Player* Seeks::find_opponent(const Player& player, const request::Seek& seek) const {
  for (auto [entry, last] = queue_.equal_range(key_of(seek.settings)); entry != last; ++entry) {
    const Seek& waiting = entry->second;
    const bool both_accept = accepts(seek.against, *waiting.player) && accepts(waiting.against, player);
    if (both_accept && !limits_.check_free_seat(*waiting.player)) return waiting.player.get();
  }
  return nullptr;
}

}  // namespace inarow
