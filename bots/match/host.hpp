// The match as the host of its tournament.
#pragma once

#include "bots/match/relay/server_link.hpp"

namespace inarow::match {

class Host {
 public:
  using Action = request::OnTournament::Action;

  // `tournament` is the id of the one to follow, or empty before `create`.
  Host(Sockets& sockets, const bots::Address& server, Identity identity, std::string tournament);

  [[nodiscard]] const ServerLink& link() const { return link_; }

  // A refusal throws from the event loop.
  void create(const request::CreateTournament& create);
  void ask(Action action, const std::string& player = "");

  // Whether `tournament` shows all that was asked.
  [[nodiscard]] bool is_answered() const { return unanswered_ == 0; }
  [[nodiscard]] const message::Tournament& tournament() const { return tournament_; }
  [[nodiscard]] const std::string& id() const { return id_; }

  // The message for an entrant's program, which has no need of the openings.
  [[nodiscard]] std::string describe() const;

 private:
  void send(const Request& request);
  void receive(std::string_view text);

  std::string id_;
  message::Tournament tournament_;
  int unanswered_ = 0;
  ServerLink link_;
};

}  // namespace inarow::match
