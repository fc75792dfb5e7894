#include "tests/server/fairness.hpp"

#include <algorithm>

#include "server/play/players/player_card.hpp"
#include "tests/server/audit.hpp"

namespace inarow::testing {

using namespace std::chrono_literals;

void Fairness::pass(Duration time, bool is_committing, bool storage_works) {
  if (!storage_works) return;
  if (is_committing) {
    if (time > 1s) ++sightings_["a held commit"];
    time = std::min(time, shortest_stall - commit_has_taken_);
    commit_has_taken_ += time;
  }
  now_ += time;
}

void Fairness::pause(Duration time) {
  if (time < shortest_stall) now_ += time;
}

void Fairness::crash() {
  for (const auto& [number, game] : std::exchange(before_batch_, {})) {
    if (game) {
      games_.at(number) = *game;
    } else {
      games_.erase(number);
    }
  }
  for (auto& [number, game] : games_) {
    for (const Side side : sides) {
      Seat& seat = game.seats[side];
      const bool is_person = seat.player && !level_of(*seat.player);
      if (is_person && game.seats[other(side)].player) seat.excused_until = now_ + policy_.grace;
      seat.server_knows_token = false;
    }
  }
  for (auto& [player, left_at] : left_at_) left_at = now_;
  logins_.clear();
  crashed_at_ = now_;
}

void Fairness::said(ConnectionId connection, const Heard& request) {
  const auto player = players_.find(request.text("token"));
  if (player != players_.end()) logins_.try_emplace(connection, Login{player->second, now_});
}

void Fairness::hear(ConnectionId connection, const Heard& message) {
  const auto waiting = logins_.find(connection);
  const bool is_refused = message.text("code") == "unavailable" && message.text("request") == "hello";
  if (is_refused && waiting != logins_.end() && !waiting->second.welcomed) logins_.erase(waiting);
  if (message.text("type") != "welcome") return;
  const auto player = parse_id_as<PlayerId>(message.root.member("player")->member("id")->text).value().number;
  players_[message.text("token")] = player;
  Login& login = logins_.try_emplace(connection, Login{player, now_}).first->second;
  login.welcomed = true;
  failed_logins_.erase(player);
  end_excuses(login);
}

void Fairness::closed(ConnectionId connection) {
  const auto closed = logins_.extract(connection);
  if (closed.empty()) return;
  const Login& login = closed.mapped();
  // Its hello may have been served, though the answer never came.
  end_excuses(login);
  if (!login.welcomed) return;
  left_at_[login.player] = now_;
  for (auto& [number, game] : games_) {
    const auto& time = game.origin.settings.time;
    const bool stays_in_memory =
        is_supervised(game.origin.kind) || (game.both_have_moved() && time && time->initial_ms < 60'000);
    for (const Side side : sides) {
      if (game.seats[side].player == login.player && stays_in_memory)
        game.seats[side].server_knows_token = true;
    }
  }
}

void Fairness::end_excuses(const Login& login) {
  for (auto& [number, game] : games_) {
    for (const Side side : sides) {
      Seat& seat = game.seats[side];
      if (seat.player == login.player) seat.excused_until = std::min(seat.excused_until, login.since);
    }
  }
}

void Fairness::login_failed(const std::string& token) {
  const auto known = players_.find(token);
  if (known == players_.end()) return;
  const PlayerNumber player = known->second;
  const auto is_theirs = [&](const auto& entry) { return entry.second.player == player; };
  const bool is_first = failed_logins_.insert(player).second;
  // With other tabs, they may be online, or be let in by one of those.
  if (!is_first || std::ranges::count_if(logins_, is_theirs) != 1) return;
  if (std::ranges::find_if(logins_, is_theirs)->second.welcomed) return;
  for (auto& [number, game] : games_) {
    for (const Side side : sides) {
      Seat& seat = game.seats[side];
      if (seat.player != player || !seat.server_knows_token || game.is_over) continue;
      seat.excused_until = now_ + policy_.grace;
      ++sightings_["a failed login during a game"];
    }
  }
}

void Fairness::check(const Batch& handed_over) {
  commit_has_taken_ = {};
  for (const GameChange& change : handed_over.games) {
    const auto [found, is_new] = games_.try_emplace(change.number);
    Game& game = found->second;
    before_batch_.try_emplace(change.number, is_new ? std::nullopt : std::optional(game));
    std::visit([&](const auto& event) { on(game, event); }, change.event);
  }
}

void Fairness::on(Game& game, const event::Created& created) {
  game = {.origin = created, .turn_began = now_};
  for (const Side side : sides) {
    game.seats[side] = {created.seats[side], created.settings.time.value_or(TimeControl{}).initial_ms};
  }
}

void Fairness::on(Game& game, const event::Joined& joined) {
  if (game.origin.invited) ++sightings_["an accepted challenge"];
  game.seats[game.seats.x.player ? Side::o : Side::x].player = joined.player;
  game.turn_began = now_;
}

Side Fairness::Game::turn() const {
  const int ply = static_cast<int>(origin.opening.size()) + moves;
  if (origin.settings.rules.opening_rule && !last_choice) return ply < 3 ? Side::x : Side::o;
  if (last_choice == Choice::more) return ply < 5 ? Side::o : Side::x;
  return side_after(ply);
}

void Fairness::on(Game& game, const event::Moved& moved) {
  end_turn(game, moved.remaining_ms);
  ++game.moves;
}

void Fairness::on(Game& game, const event::Chose& chose) {
  const Side chooser = game.turn();
  end_turn(game, chose.remaining_ms);
  game.last_choice = chose.choice;
  if (name_of(chose.choice) != name_of(other(chooser))) return;
  game.seats.exchange();
  ++sightings_[chooser == Side::o ? "a swap at three marks" : "a swap at five marks"];
}

void Fairness::on(Game& game, const event::TookBack& took_back) {
  const Side mover = game.turn();
  expect(Millis(game.seats[mover].remaining_ms - took_back.remaining_ms[mover]) <= time_to_move(game),
         "a side was charged for downtime: in a take-back");
  expect(took_back.remaining_ms[other(mover)] == game.seats[other(mover)].remaining_ms,
         "a take-back changed the clock that stood still");
  game.seats[mover].remaining_ms = took_back.remaining_ms[mover];
  game.moves = took_back.ply - static_cast<int>(game.origin.opening.size());
  if (game.moves < 2) game.seats[game.turn()].has_moved = false;
  if (game.moves < 1) game.seats[other(game.turn())].has_moved = false;
  game.turn_began = now_;
  ++sightings_["a take-back"];
}

void Fairness::end_turn(Game& game, std::int64_t remaining_ms) {
  Seat& mover = game.seats[game.turn()];
  const std::int64_t earned_ms =
      game.both_have_moved() ? game.origin.settings.time.value_or(TimeControl{}).increment_ms : 0;
  expect(Millis(mover.remaining_ms + earned_ms - remaining_ms) <= time_to_move(game),
         "a side was charged for downtime: in a move");
  mover.remaining_ms = remaining_ms;
  mover.has_moved = true;
  game.turn_began = now_;
}

void Fairness::on(Game& game, const event::Ended& ended) {
  game.is_over = true;
  if (ended.detail) ++sightings_[std::string(name_of(*ended.detail))];
  const std::int64_t had_ms = game.seats[game.turn()].remaining_ms;
  const Duration had = time_to_move(game);
  expect(Millis(had_ms - ended.remaining_ms[game.turn()]) <= had,
         "a side was charged for downtime: at the end");
  expect(ended.reason != Reason::time || Millis(had_ms) <= had,
         "a side was charged for downtime: it lost on time");
  expect(ended.detail != Detail::no_first_move || policy_.first_move_timeout <= had,
         "a side was charged for downtime: before its first move");
  if (ended.detail == Detail::offline) check_offline(game);
  if (ended.detail == Detail::idle && !is_supervised(game.origin.kind)) return check_expiry(game);
  expect(ended.detail != Detail::idle || policy_.move_timeout <= had,
         "a side was charged for downtime: with no clock");
}

Duration Fairness::time_to_move(const Game& game) const {
  const Seat& seat = game.seats[game.turn()];
  Duration excused_until = seat.excused_until;
  for (const auto& [connection, login] : logins_) {
    if (login.player == seat.player) excused_until = std::min(excused_until, login.since);
  }
  return std::max(now_ - std::max(game.turn_began, excused_until), Duration::zero());
}

void Fairness::check_offline(const Game& game) const {
  const auto has_been_away = [&](Side side) {
    const auto left = left_at_.find(game.seats[side].player.value());
    return left == left_at_.end() || now_ - left->second >= policy_.grace;
  };
  expect(std::ranges::any_of(sides, has_been_away), "a side was charged for downtime: while offline");
}

// Across a restart only the date can tell a game's age, and then it waits a day.
void Fairness::check_expiry(const Game& game) const {
  const bool spans_crash = crashed_at_ >= game.turn_began;
  expect(now_ - game.turn_began >= policy_.idle_timeout || (spans_crash && now_ - *crashed_at_ >= 24h),
         "a side was charged for downtime: its game expired");
}

}  // namespace inarow::testing
