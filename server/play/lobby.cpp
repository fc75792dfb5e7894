#include "server/play/lobby.hpp"

#include <fmt/core.h>

namespace inarow {
namespace {

bool accepts(Against against, const Player& opponent) {
  return against == Against::anyone || (against == Against::bots) == opponent.bot;
}

}  // namespace

Lobby::Lobby(Context& context, Games& games)
    : context_(context), games_(games), new_games_(context.policy.in_force(context.policy.new_games)) {}

Lobby::Key Lobby::key_of(const Settings& settings) {
  const Rules& rules = settings.rules;
  const TimeControl time = settings.time.value_or(TimeControl{});
  return {rules.size, rules.k, rules.rule, time.initial_ms, time.increment_ms, time.per_move, settings.rated};
}

Refused Lobby::check_free_seat(const Player& player) const {
  const std::size_t limit = context_.policy.max_games_per_player;
  if (player.tables.size() < limit) return std::nullopt;
  return Refusal{ErrorCode::too_many,
                 fmt::format("A player may have {} unfinished games. Finish or cancel one first.", limit)};
}

Refused Lobby::admit_game(const Session& session) {
  if (auto refusal = check_free_seat(*session.player)) return refusal;
  if (games_.size() >= context_.policy.max_rooms) {
    return Refusal{
        ErrorCode::too_many,
        fmt::format("The server is at its limit of {} rooms. Try again later.", context_.policy.max_rooms)};
  }
  if (const auto retry_ms = new_games_.take(session.address, context_.now.instant)) {
    return Refusal{.code = ErrorCode::rate_limited,
                   .message = "Your address is starting games too fast. Wait, then ask again.",
                   .retry_ms = retry_ms};
  }
  return std::nullopt;
}

Refused Lobby::seek(Session& session, const request::Seek& seek) {
  if (auto refusal = admit_game(session)) return refusal;
  const Player& player = *session.player;
  withdraw(player);

  const Key key = key_of(seek.settings);
  for (auto [entry, last] = seeks_.equal_range(key); entry != last; ++entry) {
    const Player& opponent = *entry->second.session->player;
    if (!accepts(seek.against, opponent) || !accepts(entry->second.against, player)) continue;
    if (check_free_seat(opponent)) continue;
    event::Created created{.settings = seek.settings, .kind = GameKind::paired};
    const Side side = context_.random_side();
    created.seats[side] = player.id.number;
    created.seats[other(side)] = opponent.id.number;
    games_.open(std::move(created));
    return std::nullopt;
  }
  seek_of_player_[player.id.number] = seeks_.emplace(key, Seek{&session, seek.against});
  context_.ledger.tell(session.id, message::Seeking{seek.settings, seek.against});
  return std::nullopt;
}

Refused Lobby::create(Session& session, const request::Create& create) {
  if (auto refusal = admit_game(session)) return refusal;
  event::Created created{.settings = create.settings, .kind = GameKind::invited};
  const Side side = create.side ? *create.side : context_.random_side();
  created.seats[side] = session.player->id.number;
  if (create.opponent) {
    created.kind = GameKind::computer;
    created.settings.rated = false;
    created.seats[other(side)] = number_of(*create.opponent);
  }
  games_.open(std::move(created));
  return std::nullopt;
}

void Lobby::withdraw(const Player& player) {
  const auto found = seek_of_player_.find(player.id.number);
  if (found == seek_of_player_.end()) return;
  seeks_.erase(found->second);
  seek_of_player_.erase(found);
}

void Lobby::withdraw(const Session& session) {
  const auto found = seek_of_player_.find(session.player->id.number);
  if (found != seek_of_player_.end() && found->second->second.session == &session) withdraw(*session.player);
}

}  // namespace inarow
