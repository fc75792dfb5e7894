#include "bots/match/host.hpp"

namespace inarow::match {

Host::Host(Sockets& sockets, const bots::Address& server, Identity identity, std::string tournament)
    : id_(std::move(tournament)),
      link_(sockets, server, std::move(identity), [this](std::string_view text) { receive(text); }) {}

void Host::create(const request::CreateTournament& create) {
  id_.clear();
  send({.body = create});
}

void Host::ask(Action action, const std::string& player) {
  send({.tournament = id_, .body = request::OnTournament{.action = action, .player = player}});
}

std::string Host::describe() const { return to_json(tournament_); }

// An answer looks like any other update, but the pong comes after it.
void Host::send(const Request& request) {
  link_.send(request);
  link_.send({.body = request::Ping{}});
  ++unanswered_;
}

void Host::receive(std::string_view text) {
  message::Any received = message::decode(text).message;
  // The tournament may have finished by itself just before it was asked to.
  const auto* error = std::get_if<message::Error>(&received);
  const bool came_late = error != nullptr && error->refusal.code == ErrorCode::wrong_status &&
                         error->request != name_of(Action::start);
  if (!came_late) throw_if_refused(received);
  if (std::holds_alternative<message::Pong>(received)) --unanswered_;

  auto* tournament = std::get_if<message::Tournament>(&received);
  if (tournament == nullptr) return;
  if (id_.empty() && tournament->status == TournamentStatus::open) id_ = to_string(tournament->id);
  if (to_string(tournament->id) != id_) return;
  tournament_ = std::move(*tournament);
  tournament_.openings.clear();
}

}  // namespace inarow::match
