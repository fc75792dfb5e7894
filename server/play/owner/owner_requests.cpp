#include "server/play/owner/owner_requests.hpp"

#include <fmt/core.h>

namespace inarow {

Refused OwnerRequests::carry_out(const ActOnPlayer& act) {
  using Kind = ActOnPlayer::Kind;
  const PlayerRef player = players_.find(act.player);
  if (!player) return Refusal{ErrorCode::unknown_player, "There is no such player. Check their id."};
  if (player->level())
    return Refusal{ErrorCode::wrong_status, "That is a built-in opponent, which stays as it is."};
  if (player->erased) {
    return act.kind == Kind::erase ? Refused()
                                   : Refusal{ErrorCode::wrong_status, "That player has been erased."};
  }
  switch (act.kind) {
    case Kind::rename: profiles_.rename_and_lock(player, act.name); break;
    case Kind::unlock: profiles_.unlock_name(player); break;
    case Kind::ban: removals_.ban(player); break;
    case Kind::unban: players_.set_banned(player, false); break;
    case Kind::erase: removals_.erase(player->number()); break;
  }
  return std::nullopt;
}

Refused OwnerRequests::carry_out(const AddressBan& ban) {
  const bool is_listed = banned_addresses_.ranges().contains(ban.range);
  if (!ban.banned && !is_listed) {
    return Refusal{
        ErrorCode::wrong_status,
        fmt::format("There is no ban on exactly {}. `bans` lists those that there are.", ban.range.text())};
  }
  if (!is_listed && banned_addresses_.ranges().size() >= BannedAddresses::max_ranges) {
    return Refusal{ErrorCode::too_many,
                   fmt::format("{} ranges may be banned. Unban some, and ban a wider one.",
                               BannedAddresses::max_ranges)};
  }
  commits_.batch().address_bans.push_back(ban);
  if (ban.banned) {
    banned_addresses_.add(ban.range);
    expulsions_.expel(ban.range);
  } else {
    banned_addresses_.remove(ban.range);
  }
  return std::nullopt;
}

Refused OwnerRequests::carry_out(const EndTournament& end) {
  LiveTournament* tournament = tournaments_.find(end.tournament);
  if (tournament == nullptr)
    return Refusal{ErrorCode::unknown_tournament, "There is no such tournament. Check its id."};
  if (!tournament->state.is_finished()) tournament_actions_.finish(*tournament);
  return std::nullopt;
}

}  // namespace inarow
