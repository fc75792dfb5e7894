#include "server/play/sessions/login.hpp"

#include "server/play/sessions/expulsions.hpp"

namespace inarow {

Refused Login::hello(Requester& requester, const request::Hello& hello, const Loaded& loaded,
                     LiveRoom* invitation) {
  if (banned_addresses_.include(requester.ip_address)) return address_is_banned();
  requester.knows_variants = hello.variants;
  return hello.token ? log_in(requester, *hello.token, hello.name, loaded)
                     : sign_up(requester, hello, invitation);
}

Refused Login::log_in(Requester& requester, const std::string& token, const std::optional<std::string>& name,
                      const Loaded& loaded) {
  const auto login = loaded.logins.find(token);
  const PlayerRef player = login == loaded.logins.end() ? nullptr : players_.find(login->second);
  // The token may have been read just before the erasure.
  if (!player || player->erased) {
    return Refusal{ErrorCode::bad_token, "This server does not know that token. Say hello without one."};
  }
  if (player->banned) return player_is_banned();
  requester.player = player;
  if (name && name != player->name && !player->name_locked) profiles_.rename(player, *name);
  presence_.arrive(requester, token);
  return std::nullopt;
}

Refused Login::sign_up(Requester& requester, const request::Hello& hello, LiveRoom* invitation) {
  if (auto refusal = join_code_.check(requester, hello.code, invitation)) return refusal;
  if (const auto retry_ms = new_players_.take(requester.address, now_.real())) {
    return Refusal{
        .code = ErrorCode::rate_limited,
        .message = "Your address is making players too fast. Reuse a token, or wait and ask again.",
        .retry_ms = retry_ms};
  }
  const Players::Newcomer newcomer = players_.create(hello.name, hello.bot);
  join_code_.use_up(invitation, *newcomer.player);
  requester.player = newcomer.player;
  presence_.arrive(requester, newcomer.token);
  return std::nullopt;
}

}  // namespace inarow
