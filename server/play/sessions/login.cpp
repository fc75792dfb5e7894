#include "server/play/sessions/login.hpp"

namespace inarow {

Refused Login::hello(Requester& requester, const request::Hello& hello, const Loaded& loaded) {
  requester.knows_variants = hello.variants;
  return hello.token ? log_in(requester, *hello.token, hello.name, loaded) : sign_up(requester, hello);
}

Refused Login::log_in(Requester& requester, const std::string& token, const std::optional<std::string>& name,
                      const Loaded& loaded) {
  const auto login = loaded.logins.find(token);
  if (login == loaded.logins.end()) {
    return Refusal{ErrorCode::bad_token, "This server does not know that token. Say hello without one."};
  }
  requester.player = players_.find(login->second);
  if (name && name != requester.player->name) profiles_.rename(requester.player, *name);
  presence_.arrive(requester, token);
  return std::nullopt;
}

Refused Login::sign_up(Requester& requester, const request::Hello& hello) {
  if (const auto retry_ms = new_players_.take(requester.address, now_.real())) {
    return Refusal{
        .code = ErrorCode::rate_limited,
        .message = "Your address is making players too fast. Reuse a token, or wait and ask again.",
        .retry_ms = retry_ms};
  }
  const Players::Newcomer newcomer = players_.create(hello.name, hello.bot);
  requester.player = newcomer.player;
  presence_.arrive(requester, newcomer.token);
  return std::nullopt;
}

}  // namespace inarow
