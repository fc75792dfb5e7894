#include "server/net/fairness/urgency.hpp"

#include "protocol/request.hpp"

namespace inarow {

bool is_urgent(std::string_view request_text) {
  // It is decoded twice, so that must be cheap.
  constexpr std::size_t longest = 256;
  if (request_text.size() > longest) return false;
  const Request request = decode_request(request_text);
  const auto* on_game = std::get_if<request::OnGame>(&request.body);
  if (on_game == nullptr) return std::holds_alternative<request::Ping>(request.body);
  return std::holds_alternative<request::Move>(*on_game) ||
         std::holds_alternative<request::Choose>(*on_game) ||
         std::holds_alternative<request::Resign>(*on_game) ||
         std::holds_alternative<request::Offer>(*on_game) ||
         std::holds_alternative<request::Decline>(*on_game) ||
         std::holds_alternative<request::Withdraw>(*on_game);
}

}  // namespace inarow
