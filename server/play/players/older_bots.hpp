// Keeps a bot out of the games that it would misplay, unless its `hello` said that it knows them.
#pragma once

#include <fmt/core.h>

#include "protocol/refusal.hpp"
#include "server/play/players/player.hpp"

namespace inarow {

inline Refused check_can_play(const Requester& requester, const Rules& rules) {
  if (!requester.player->bot || requester.knows_variants) return std::nullopt;
  const auto refuse = [](std::string_view feature) {
    return Refusal{ErrorCode::wrong_status,
                   fmt::format("This is played with {}, which older bots misplay. Download the bot again, or "
                               "teach yours the rules and send `variants: true` in `hello`.",
                               feature)};
  };
  if (rules.gravity) return refuse("gravity");
  if (rules.rule == Rule::renju) return refuse("renju's forbidden moves");
  if (rules.opening_rule) return refuse("the swap2 opening");
  if (!rules.is_square()) return refuse("a rectangular board");
  return std::nullopt;
}

}  // namespace inarow
