#include "server/play/delivery.hpp"

namespace inarow {
namespace {

// Rooms and tournaments leave memory only when no notice is waiting, so those named here are present.

void deliver(Parts& parts, const notice::GameStarted& started) {
  const LiveRoom& room = parts.rooms.at(started.game);
  for (const Side side : sides) {
    parts.seeks.withdraw(*room.players[side]);
    parts.standing_offers.game_started(*room.players[side]);
  }
  parts.attendance.game_started(room);
}

void deliver(Parts& parts, const notice::GameEnded& ended) {
  const LiveRoom& room = parts.rooms.at(ended.game);
  parts.request_limits.refund_finished_game(room);
  // First, so that another tournament that waits for these players gets them before their own does again.
  parts.attendance.game_ended(room);
  parts.tournament_games.note_ended(room);
}

void deliver(Parts& parts, const notice::EntrantWithdrew& withdrew) {
  parts.forfeiter.forfeit_withdrawn(parts.tournaments.at(withdrew.tournament));
}

void deliver(Parts& parts, const notice::TournamentAnswerDue& due) {
  parts.tournament_broadcaster.answer(parts.tournaments.at(due.tournament), due.connection);
}

void deliver(Parts& parts, const notice::LoginFailed& failed) {
  if (const PlayerRef player = parts.players.find_by_token_hint(failed.token_hint)) {
    parts.timekeeper.excuse(*player);
  }
}

void deliver(Parts& parts, const notice::SeeksChanged& /*changed*/) { parts.lobby.changed(); }

void deliver(Parts& parts, const notice::LobbyAlarm& /*alarm*/) { parts.lobby.tell_some(); }

// At once, and not only on being touched, so that a late move finds its game over.
void deliver(Parts& parts, const notice::RoomAlarm& alarm) {
  LiveRoom& room = parts.rooms.at(alarm.game);
  parts.timekeeper.update(room);
  parts.rooms.touch(room);
}

void deliver(Parts& parts, const notice::SearchAlarm& alarm) {
  parts.rooms.touch(parts.rooms.at(alarm.game));
}

void deliver(Parts& parts, const notice::TournamentAlarm& alarm) {
  parts.tournaments.touch(parts.tournaments.at(alarm.tournament));
}

void deliver(Parts& parts, const notice::ExpiryAlarm& /*alarm*/) { parts.expiry.sweep(); }

void deliver(Parts& parts, const notice::SleepingClocksAlarm& /*alarm*/) { parts.sleeping_clocks.load_due(); }

void deliver(Parts& parts, const notice::MoveTold& told) {
  parts.ports.monitor.move_told(parts.now.real() - told.read_at);
}

void deliver(Parts& parts, const notice::IdleGamesLoaded& loaded) {
  parts.expiry.abort_idle_games(loaded.before_unix_ms);
}

void deliver(Parts& parts, const notice::StandingOffersLoaded& loaded) {
  if (const PlayerRef player = parts.players.find(loaded.player))
    parts.standing_offers.lapse_those_by(*player);
}

void deliver(Parts& parts, const notice::TournamentReadDue& /*due*/) {
  parts.tournament_reads.answer_oldest();
}

void deliver(Parts& parts, const notice::ResumeReading& resume) {
  parts.ports.sink.resume(resume.connection);
}

void deliver(Parts& parts, const notice::Expel& expel) {
  parts.ports.sink.expel(expel.connection, expel.cause);
}

void deliver(Parts& parts, const notice::OwnerActTold& /*told*/) { parts.owner_acts.answer_oldest(); }

void deliver(Parts& parts, const notice::PlayerErased& erased) {
  parts.ports.monitor.player_erased(erased.player);
}

void update(Parts& parts, LiveRoom& room) {
  parts.computer_turns.give_up_if_overdue(room);
  parts.timekeeper.update(room);
  parts.computer_turns.search_if_owed(room);
  if (parts.rooms.is_unattended(room) && parts.sleeping_clocks.take_over(room)) parts.rooms.evict(room);
}

void update(Parts& parts, LiveTournament& tournament) {
  parts.scheduler.update(tournament);
  parts.tournament_broadcaster.tell_changes(tournament);
  parts.tournaments.evict_if_idle(tournament, parts.now.instant);
}

// Rooms go first, so that a tournament sees every game that has ended.
bool update_next(Parts& parts) {
  if (LiveRoom* room = parts.rooms.take_touched()) {
    update(parts, *room);
    return true;
  }
  if (LiveTournament* tournament = parts.tournaments.take_touched()) {
    update(parts, *tournament);
    return true;
  }
  return false;
}

}  // namespace

void deliver_notices(Parts& parts) {
  while (const auto notice = parts.notices.take()) {
    std::visit([&](const auto& content) { deliver(parts, content); }, *notice);
  }
}

void update_touched(Parts& parts) {
  do {
    deliver_notices(parts);
  } while (parts.commits.storage_works() && update_next(parts));
}

}  // namespace inarow
