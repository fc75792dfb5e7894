#include "server/play/sessions/resolver.hpp"

#include <algorithm>

namespace inarow {
namespace {

template <class Kind>
const Kind* game_request(const Request& request) {
  return std::get_if<Kind>(std::get_if<request::OnGame>(&request.body));
}

}  // namespace

ResolvedRequest Resolver::resolve(const Requester& requester, std::string_view text) {
  ResolvedRequest resolved{decode_request(text)};
  const Request& request = resolved.request;
  if (request.game && std::holds_alternative<request::OnGame>(request.body)) {
    resolved.game_id = parse_id_as<GameId>(*request.game);
  }
  if (request.tournament && std::holds_alternative<request::OnTournament>(request.body)) {
    resolved.tournament_id = parse_id_as<TournamentId>(*request.tournament);
  }
  if (const auto* list = std::get_if<request::ListTournaments>(&request.body);
      list != nullptr && requester.player) {
    resolved.tournament_list = {requester.player->number()};
    if (list->cursor) resolved.tournament_list->before = list->cursor->number;
  }
  if (const auto* create = std::get_if<request::Create>(&request.body); create != nullptr && create->invite) {
    resolved.invited_id = parse_id_as<PlayerId>(*create->invite);
  }
  if (const auto* hello = std::get_if<request::Hello>(&request.body);
      hello != nullptr && hello->code && !hello->token) {
    resolved.game_id = parse_id_as<GameId>(*hello->code);
  }
  look_up(requester, resolved);
  return resolved;
}

void Resolver::look_up(const Requester& requester, ResolvedRequest& resolved) {
  if (resolved.game_id) resolved.room = rooms_.find(*resolved.game_id);
  if (resolved.tournament_id) resolved.tournament = tournaments_.find(*resolved.tournament_id);

  if (resolved.room == nullptr || !requester.player) return;
  if (const auto* move = game_request<request::Move>(resolved.request)) {
    resolved.move = judge_move(resolved.room->state, requester.player->number(), *move);
  } else if (const auto* choose = game_request<request::Choose>(resolved.request)) {
    resolved.move = judge_choice(resolved.room->state, requester.player->number(), choose->choice);
  }
}

// A request waits at most twice: for its subject, and then for a game together with its rematch.
bool Resolver::load_missing(ResolvedRequest& resolved) {
  if (resolved.loads_asked == 0 && load_subject(resolved)) {
    resolved.loads_asked = 1;
    return true;
  }
  if (resolved.loads_asked < 2 && load_rematch(resolved)) {
    resolved.loads_asked = 2;
    return true;
  }
  return false;
}

bool Resolver::load_subject(const ResolvedRequest& resolved) {
  if (resolved.game_id) return resolved.room == nullptr && rooms_.load(*resolved.game_id);
  if (resolved.tournament_id) {
    return resolved.tournament == nullptr && tournaments_.load(*resolved.tournament_id);
  }
  if (resolved.tournament_list) {
    commits_.batch().wanted.tournament_lists.push_back(*resolved.tournament_list);
    return true;
  }
  if (resolved.invited_id) {
    // An offline player may be in memory without all the challenges to them.
    const PlayerRef invited = players_.find(*resolved.invited_id);
    if (invited && invited->online()) return false;
    commits_.batch().wanted.players.push_back(*resolved.invited_id);
    return true;
  }
  // Only the store knows whose a token is.
  const auto* hello = std::get_if<request::Hello>(&resolved.request.body);
  if (hello == nullptr || !hello->token) return false;
  commits_.batch().wanted.logins.push_back(*hello->token);
  return true;
}

// Offering a rematch that has already begun is answered with that game.
std::optional<GameId> Resolver::missing_rematch(const ResolvedRequest& resolved) {
  if (resolved.room == nullptr || game_request<request::Offer>(resolved.request) == nullptr)
    return std::nullopt;
  const auto rematch = resolved.room->state.rematch();
  return rematch && rooms_.find(*rematch) == nullptr ? rematch : std::nullopt;
}

bool Resolver::load_rematch(const ResolvedRequest& resolved) {
  const auto rematch = missing_rematch(resolved);
  // The finished game too, since it will have left memory by then.
  return rematch && rooms_.load(resolved.room->state.id()) && rooms_.load(*rematch);
}

bool Resolver::load_failed(const ResolvedRequest& resolved, const Wanted& failed) {
  const auto is_among = [](const auto& wanted, const auto& all) {
    return wanted && std::ranges::count(all, *wanted) > 0;
  };
  const auto* hello = std::get_if<request::Hello>(&resolved.request.body);
  if (hello != nullptr && is_among(hello->token, failed.logins)) return true;
  if (is_among(resolved.invited_id, failed.players)) return true;
  if (is_among(resolved.tournament_list, failed.tournament_lists)) return true;
  if (resolved.tournament == nullptr && is_among(resolved.tournament_id, failed.tournaments)) return true;
  return is_among(resolved.room == nullptr ? resolved.game_id : missing_rematch(resolved), failed.games);
}

}  // namespace inarow
