#include "server/play/matchmaking/seeks.hpp"

#include <fmt/core.h>

#include "server/play/players/older_bots.hpp"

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

  if (const Player* opponent = find_opponent(player, seek)) {
    pair(player, *opponent, seek.settings);
    return std::nullopt;
  }
  const SeekId id = draw_next_id(last_, random_);
  seeks_[id.number] = {id, requester.connection, requester.player, seek.settings, seek.against};
  by_settings_.emplace(key_of(seek.settings), id.number);
  by_player_[player.number()] = id.number;
  commits_.tell(requester.connection, message::Seeking{seek.settings, seek.against, id});
  notices_.post(notice::SeeksChanged{});
  return std::nullopt;
}

Refused Seeks::accept(const Requester& requester, const request::Accept& accept) {
  const SeekId id = parse_id_as<SeekId>(accept.seek).value_or(SeekId{});
  const auto found = seeks_.find(id.number);
  if (found == seeks_.end() || found->second.id != id) {
    return Refusal{ErrorCode::unknown_seek, "That seek has been taken or withdrawn. Pick another."};
  }
  const Seek& seek = found->second;
  if (seek.player == requester.player) return Refusal{ErrorCode::wrong_status, "That seek is your own."};
  if (!accepts(seek.against, *requester.player)) {
    return Refusal{ErrorCode::wrong_status, fmt::format("That seek is only for {}.", name_of(seek.against))};
  }
  if (auto refusal = check_can_play(requester, seek.settings.rules)) return refusal;
  if (limits_.check_free_seat(*seek.player)) {
    return Refusal{ErrorCode::too_many, "That player has too many unfinished games. Try again later."};
  }
  if (auto refusal = limits_.admit_game(requester)) return refusal;
  pair(*requester.player, *seek.player, seek.settings);
  return std::nullopt;
}

Refused Seeks::cancel(const Requester& requester) {
  withdraw(*requester.player);
  commits_.tell(requester.connection, message::Cancelled{});
  return std::nullopt;
}

void Seeks::withdraw(const Player& player) {
  const auto entry = by_player_.extract(player.number());
  if (!entry) return;
  const SeekNumber number = entry.mapped();
  by_settings_.erase({key_of(seeks_.at(number).settings), number});
  seeks_.erase(number);
  notices_.post(notice::SeeksChanged{});
}

void Seeks::connection_closed(const Requester& requester) {
  const auto found = by_player_.find(requester.player->number());
  if (found != by_player_.end() && seeks_.at(found->second).connection == requester.connection) {
    withdraw(*requester.player);
  }
}

Seeks::Key Seeks::key_of(const Settings& settings) {
  const Rules& rules = settings.rules;
  const TimeControl time = settings.time.value_or(TimeControl{});
  return {rules.rows(),       rules.cols(),    rules.k,           rules.rule,    rules.gravity,
          rules.opening_rule, time.initial_ms, time.increment_ms, time.per_move, settings.rated};
}

const Player* Seeks::find_opponent(const Player& player, const request::Seek& seek) const {
  const Key key = key_of(seek.settings);
  for (auto entry = by_settings_.lower_bound({key, SeekNumber{}});
       entry != by_settings_.end() && entry->first == key; ++entry) {
    const Seek& waiting = seeks_.at(entry->second);
    const bool both_accept = accepts(seek.against, *waiting.player) && accepts(waiting.against, player);
    if (both_accept && !limits_.check_free_seat(*waiting.player)) return waiting.player.get();
  }
  return nullptr;
}

// Their seeks are withdrawn on the notice that the game has started, as for any other game.
void Seeks::pair(const Player& player, const Player& opponent, const Settings& settings) {
  event::Created created{.settings = settings, .kind = GameKind::paired};
  const Side side = random_side(random_);
  created.seats[side] = player.number();
  created.seats[other(side)] = opponent.number();
  actions_.open(std::move(created));
}

}  // namespace inarow
