#include "bots/match/relay/server_link.hpp"

#include <stdexcept>

namespace inarow::match {

ServerLink::ServerLink(Sockets& sockets, const bots::Address& server, Identity identity,
                       Receive receive_later)
    : identity_(std::move(identity)),
      receive_(std::move(receive_later)),
      channel_(sockets.connect(server, {.opened = [this] { say_hello(); },
                                        .received = [this](std::string_view text) { receive(text); },
                                        .closed =
                                            [](const std::string& cause) {
                                              throw std::runtime_error("lost the match's server: " + cause);
                                            }})) {}

void ServerLink::say_hello() {
  request::Hello hello{.name = identity_.name, .bot = true, .variants = true};
  if (!identity_.token.empty()) hello.token = identity_.token;
  send({.body = hello});
}

void ServerLink::receive(std::string_view text) {
  if (is_welcomed_) return receive_(text);
  const message::Any answer = message::decode(text).message;
  throw_if_refused(answer);
  const auto& welcome = std::get<message::Welcome>(answer);
  identity_.id = welcome.player.id;
  identity_.token = welcome.token;
  is_welcomed_ = true;
}

void throw_if_refused(const message::Any& message) {
  if (const auto* error = std::get_if<message::Error>(&message)) {
    throw std::runtime_error("the match's server refused " + error->request.value_or("a request") + ": " +
                             error->refusal.message);
  }
}

}  // namespace inarow::match
