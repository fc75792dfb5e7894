#include "server/play/sessions/join_code.hpp"

namespace inarow {
namespace {

Refusal bad_code(std::string message) { return {ErrorCode::bad_code, std::move(message), "code"}; }

}  // namespace

Refused JoinCode::check(const Requester& requester, const std::optional<std::string>& code,
                        const LiveRoom* invitation) {
  if (code_.empty()) return std::nullopt;
  // Every newcomer's page asks once without a code, and that guesses nothing.
  if (!code) return bad_code("This server is closed to newcomers. Ask its owner for the join code.");
  if (auto refusal = wrong_codes_.admit_try(requester)) return refusal;
  if (invitation == nullptr && folded(*code) != code_) {
    return bad_code("That is not this server's join code. Check it, or ask the server's owner.");
  }
  // Whoever has a real game's id has guessed nothing either.
  wrong_codes_.refund_right_code(requester);
  if (invitation == nullptr || invitation->state.admits_newcomer()) return std::nullopt;
  return bad_code("That game is no unused invitation. Ask for a new one, or for the server's join code.");
}

void JoinCode::use_up(LiveRoom* invitation, const Player& newcomer) {
  if (!code_.empty() && invitation != nullptr) room_actions_.admit(*invitation, newcomer);
}

}  // namespace inarow
