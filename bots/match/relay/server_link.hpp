// One player's connection to the match's own server.
#pragma once

#include <optional>

#include "bots/match/relay/sockets.hpp"
#include "protocol/message_reader.hpp"
#include "protocol/request.hpp"

namespace inarow::match {

struct Identity {
  PlayerId id;
  std::string name;
  std::string token;  // empty for a new player
};

class ServerLink {
 public:
  using Receive = std::function<void(std::string_view text)>;

  // `receive` gets all that follows the welcome. Losing the connection throws from the event loop.
  ServerLink(Sockets& sockets, const bots::Address& server, Identity identity, Receive receive);

  [[nodiscard]] bool is_welcomed() const { return is_welcomed_; }
  [[nodiscard]] const Identity& identity() const { return identity_; }

  void send(const Request& request) { channel_->send(encode_request(request)); }

 private:
  void say_hello();
  void receive(std::string_view text);

  Identity identity_;
  Receive receive_;
  bool is_welcomed_ = false;
  std::unique_ptr<Channel> channel_;
};

// Throws std::runtime_error if the message is an error.
void throw_if_refused(const message::Any& message);

}  // namespace inarow::match
