#include "server/play/director.hpp"

#include <algorithm>

namespace inarow {
namespace {

constexpr int abandons_to_stall = 3;
constexpr Millis publish_interval(300);

}  // namespace

Director::Director(Context& context, Players& players, Games& games, Audience& audience,
                   Tournament tournament, std::function<void()> wake)
    : context_(context),
      games_(games),
      audience_(audience),
      tournament_(std::move(tournament)),
      host_(players.find(tournament_.origin().host)),
      wake_(std::move(wake)),
      alarm_(context.timers, wake_) {
  follow(*host_);
  for (const auto& entrant : tournament_.entrants()) {
    const PlayerRef player = players.find(entrant.player);
    attendance_[entrant.player].player = player;
    follow(*player);
  }
  wake_();
}

void Director::follow(Player& player) const {
  const Number number = tournament_.origin().id.number;
  if (tournament_.status() == TournamentStatus::finished) return;
  if (std::ranges::count(player.tournaments, number) == 0) player.tournaments.push_back(number);
}

void Director::unfollow(Player& player) const {
  std::erase(player.tournaments, tournament_.origin().id.number);
}

void Director::changed() {
  untold_ = true;
  wake_();
}

void Director::record(TournamentEvent event) {
  Ledger& ledger = context_.ledger;
  const int sequence = tournament_.event_count();
  tournament_.apply(event);
  ledger.batch().tournaments.push_back({tournament_.origin().id.number, sequence, std::move(event)});
  if (last_batch_ != ledger.batch_number()) ledger.after_commit(wake_);
  last_batch_ = ledger.batch_number();
  changed();
}

void Director::enter(const PlayerRef& player) {
  record(event::Entered{player->id.number});
  attendance_[player->id.number].player = player;
  follow(*player);
}

void Director::withdraw(Number player, bool removed) {
  record(event::Withdrew{player, removed});
  const Attendance attendance = attendance_.at(player);
  if (const auto place = tournament_.place_of(player)) {
    if (Table* table = attendance.table) {
      games_.end(*table, table->room.seat(Side::x) == player ? Result::o : Result::x, Reason::abandoned);
    }
    forfeit_games_of(*place, [&](std::size_t who) { return tournament_.entrants()[who].gone.has_value(); });
    return;
  }
  attendance_.erase(player);
  if (attendance.player == host_) return;
  unfollow(*attendance.player);
  // No later update reaches them, so they hear of their removal now.
  if (!removed) return;
  for (const Session* session : attendance.player->sessions) context_.ledger.tell(session->id, describe());
}

void Director::finish() {
  for (auto& [number, attendance] : attendance_) {
    if (attendance.table != nullptr) games_.end(*attendance.table, Result::aborted, Reason::cancelled);
    unfollow(*attendance.player);
  }
  unfollow(*host_);
  record(event::StatusChanged{TournamentStatus::finished});
  audience_.mark_finished(tournament_.origin().id.number);
  quiet_until_ = {};
}

void Director::game_started(Table& table) {
  for (const Side side : sides) attendance_.at(table.players[side]->id.number).table = &table;
  changed();
}

void Director::game_ended(const Table& table, const event::Ended& ended) {
  for (const Side side : sides) {
    Attendance& attendance = attendance_.at(table.players[side]->id.number);
    attendance.table = nullptr;
    const bool abandoned = ended.reason == Reason::abandoned && ended.result == victory_of(other(side));
    attendance.abandoned_in_a_row = abandoned ? attendance.abandoned_in_a_row + 1 : 0;
  }
  if (ended.result != Result::aborted) {
    record(event::Played{
        table.room.id(), {table.players.x->id, table.players.o->id}, ended.result, ended.reason});
  }
  changed();
}

void Director::player_changed(Number player, bool reconnected) {
  const auto found = attendance_.find(player);
  if (found != attendance_.end() && reconnected) found->second.abandoned_in_a_row = 0;
  if (found != attendance_.end() || !reconnected) changed();
}

void Director::player_refused(Number player, const Refusal& refusal) {
  const auto found = attendance_.find(player);
  if (found == attendance_.end()) return;
  found->second.last_error = {refusal.code, refusal.message};
  changed();
}

void Director::restart_grace() {
  stuck_since_.reset();
  wake_();
}

EntrantState Director::state_of(std::size_t place) const {
  const Tournament::Entrant& entrant = tournament_.entrants()[place];
  if (entrant.gone) return *entrant.gone;
  const Attendance& attendance = attendance_.at(entrant.player);
  if (!attendance.player->online()) return EntrantState::offline;
  if (attendance.table != nullptr) return EntrantState::playing;
  return attendance.abandoned_in_a_row >= abandons_to_stall ? EntrantState::stalled : EntrantState::ready;
}

bool Director::has_live_games() const {
  return std::ranges::any_of(attendance_, [](const auto& entry) { return entry.second.table != nullptr; });
}

message::Tournament Director::describe() const {
  message::Tournament description = tournament_.describe();
  description.host = card_of(*host_);
  for (message::Standing& row : description.standings) {
    const Attendance& attendance = attendance_.at(row.player.id.number);
    row.state = state_of(tournament_.place_of(row.player.id.number).value_or(0));
    row.player = card_of(*attendance.player);
    row.player.online = attendance.player->online();
    row.last_error = attendance.last_error;
    const Table* table = attendance.table;
    if (table != nullptr && table->players.x == attendance.player)
      description.live.push_back(table->room.id());
  }
  std::ranges::sort(description.live, {}, &GameId::number);
  return description;
}

bool Director::is_done() const {
  return tournament_.status() == TournamentStatus::finished && !untold_ &&
         context_.ledger.is_committed(last_batch_);
}

Director::Turnout Director::turnout() const {
  Turnout turnout;
  for (std::size_t place = 0; place < tournament_.entrants().size(); ++place) {
    if (!tournament_.entrants()[place].gone) ++turnout.entrants;
    if (state_of(place) == EntrantState::offline) ++turnout.offline;
  }
  return turnout;
}

void Director::settle() {
  // Only once all are back: with a class trickling in the next day, latecomers would forfeit.
  if (tournament_.paused_by() == PausedBy::offline && turnout().offline == 0) {
    record(event::StatusChanged{TournamentStatus::running});
  }
  if (tournament_.status() == TournamentStatus::running) {
    start_games();
    deal_with_absentees();
  } else {
    stuck_since_.reset();
  }
  const TournamentStatus status = tournament_.status();
  const bool under_way = status == TournamentStatus::running || status == TournamentStatus::paused;
  if (under_way && tournament_.all_played()) finish();
  if (untold_ && context_.now.instant >= quiet_until_) publish();
  if (untold_) alarm_.ring_by(quiet_until_);
}

// Those who have played least go first, against whomever they have met least, so the table fills evenly.
void Director::start_games() {
  std::vector<std::size_t> free;
  for (std::size_t place = 0; place < tournament_.entrants().size(); ++place) {
    if (state_of(place) == EntrantState::ready) free.push_back(place);
  }
  std::ranges::stable_sort(free, {},
                           [&](std::size_t place) { return tournament_.entrants()[place].games(); });
  while (free.size() >= 2) {
    const std::size_t first = free.front();
    free.erase(free.begin());
    const auto games_left = [&](std::size_t place) { return tournament_.games_left(first, place); };
    const auto second = std::ranges::max_element(free, {}, games_left);
    if (games_left(*second) == 0) continue;
    games_.open(tournament_.next_game(first, *second));
    free.erase(second);
  }
}

void Director::deal_with_absentees() {
  if (has_live_games() || tournament_.all_played()) {
    stuck_since_.reset();
    return;
  }
  const Instant now = context_.now.instant;
  if (!stuck_since_) stuck_since_ = now;
  if (now < *stuck_since_ + context_.policy.grace) {
    alarm_.ring_by(*stuck_since_ + context_.policy.grace);
    return;
  }
  stuck_since_.reset();

  if (const Turnout present = turnout(); 2 * present.offline > present.entrants) {
    record(event::StatusChanged{TournamentStatus::paused, PausedBy::offline});
    return;
  }
  const auto is_absent = [this](std::size_t place) { return state_of(place) != EntrantState::ready; };
  for (std::size_t place = 0; place < tournament_.entrants().size(); ++place) {
    if (is_absent(place)) forfeit_games_of(place, is_absent);
  }
}

// A game that both sides forfeit is aborted, and scores for neither.
void Director::forfeit_games_of(std::size_t place, const std::function<bool(std::size_t)>& forfeits) {
  const auto& entrants = tournament_.entrants();
  for (std::size_t opponent = 0; opponent < entrants.size(); ++opponent) {
    while (tournament_.games_left(place, opponent) > 0) {
      event::Created created = tournament_.next_game(place, opponent);
      created.opening.clear();
      const Side loser = created.seats.x == entrants[place].player ? Side::x : Side::o;
      event::Played played{.result = forfeits(opponent) ? Result::aborted : victory_of(other(loser))};
      played.players[loser] = attendance_.at(entrants[place].player).player->id;
      played.players[other(loser)] = attendance_.at(entrants[opponent].player).player->id;
      played.game = games_.forfeit(std::move(created), played.result);
      record(played);
    }
  }
}

void Director::answer(const Session& session) {
  if (untold_ && context_.now.instant >= quiet_until_) {
    publish(session.id);
  } else {
    context_.ledger.tell(session.id, describe());
  }
}

void Director::publish(std::optional<ConnectionId> asker) {
  untold_ = false;
  quiet_until_ = context_.now.instant + publish_interval;

  std::vector<ConnectionId> recipients;
  if (asker) recipients.push_back(*asker);
  const auto add = [&](std::span<Session* const> sessions) {
    for (const Session* session : sessions) recipients.push_back(session->id);
  };
  add(host_->sessions);
  for (const auto& [number, attendance] : attendance_) add(attendance.player->sessions);
  add(audience_.of(tournament_.origin().id.number));
  std::ranges::sort(recipients);
  recipients.erase(std::unique(recipients.begin(), recipients.end()), recipients.end());
  const auto text = context_.ledger.encode(describe());
  for (const ConnectionId connection : recipients) context_.ledger.send(connection, text);
}

}  // namespace inarow
