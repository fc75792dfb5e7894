#include "server/play/tournaments/entry_requests.hpp"

#include <fmt/core.h>

#include "server/play/players/older_bots.hpp"
#include "server/play/tournaments/entry_codes.hpp"
#include "server/play/tournaments/format.hpp"

namespace inarow {
namespace {

// Each is kept in every `tournament` message.
constexpr std::size_t max_former_players = 20;

Refusal removed() { return {ErrorCode::wrong_status, "The host removed you from this tournament."}; }

Refusal closed(const TournamentState& state) {
  return {ErrorCode::wrong_status,
          fmt::format("This tournament is {}, and takes no more entries. You can only watch it.",
                      name_of(state.status()))};
}

}  // namespace

Refused EntryRequests::enter(const Requester& requester, LiveTournament& tournament,
                             const std::optional<std::string>& code) {
  const TournamentState& state = tournament.state;
  const PlayerNumber player = requester.player->number();
  if (auto refusal = check_can_play(requester, state.origin().settings.rules)) return refusal;
  if (state.was_removed(player)) return removed();
  const bool has_roster = !state.origin().roster.empty();
  if (has_roster && code && !state.is_finished()) return enter_by_code(requester, tournament, *code);
  if (state.is_in(player)) return std::nullopt;
  if (state.is_finished()) return closed(state);
  if (has_roster && !state.index_of(player)) {
    return Refusal{ErrorCode::bad_code, "This tournament has a roster. Give the code that its host gave you.",
                   "code"};
  }
  return admit(requester.player, tournament, std::nullopt);
}

Refused EntryRequests::enter_by_code(const Requester& requester, LiveTournament& tournament,
                                     const std::string& code) {
  const TournamentState& state = tournament.state;
  const PlayerRef& player = requester.player;
  // An entrant's bot sends its code whenever it reconnects, even once the host has replaced that.
  const bool is_in = state.is_in(player->number());
  if (auto refusal = limits_.wrong_codes().admit_try(requester)) return is_in ? std::nullopt : refusal;
  const auto line = roster_line_of(state.origin().roster, code);
  if (!line) {
    if (is_in) return std::nullopt;
    return Refusal{ErrorCode::bad_code,
                   "That is not a code for this tournament. Check it, or ask the host for yours.", "code"};
  }
  limits_.wrong_codes().refund_right_code(requester);

  if (state.was_removed_from_roster(*line)) return removed();
  const auto entrant = state.index_on_roster(*line);
  if (const auto own = state.index_ever_of(player->number()); own && own != entrant) {
    return Refusal{
        ErrorCode::wrong_status,
        "This player has already entered with another's code. Enter as a new player to use this one."};
  }
  if (entrant && tournament.entrants[*entrant].player != player)
    return take_over(player, tournament, *entrant);
  return is_in ? std::nullopt : admit(player, tournament, line);
}

Refused EntryRequests::take_over(const PlayerRef& player, LiveTournament& tournament, EntrantIndex entrant) {
  const TournamentState& state = tournament.state;
  const Entrant& entry = state.entrants()[entrant];
  if (entry.former_players.size() >= max_former_players && !state.index_ever_of(player->number())) {
    return Refusal{ErrorCode::too_many,
                   fmt::format("An entry may change hands {} times. Use a player that has held it.",
                               max_former_players)};
  }
  actions_.hand_over(tournament, entrant, player);
  if (entry.gone && format_of(state).takes_entries(state)) actions_.take_back(tournament, entrant);
  return std::nullopt;
}

Refused EntryRequests::admit(const PlayerRef& player, LiveTournament& tournament,
                             std::optional<int> roster_line) {
  const TournamentState& state = tournament.state;
  if (!format_of(state).takes_entries(state)) return closed(state);
  if (const auto left = state.index_of(player->number())) {
    actions_.take_back(tournament, *left);
    return std::nullopt;
  }
  if (!has_room(state.origin(), state.entrants().size() + 1)) {
    return Refusal{
        ErrorCode::too_many,
        fmt::format(
            "A tournament holds {} entrants and {} games, and this one is full. Ask the host for another.",
            max_tournament_entrants, max_tournament_games)};
  }
  actions_.enter(tournament, player, roster_line);
  return std::nullopt;
}

}  // namespace inarow
