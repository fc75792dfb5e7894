#include "server/play/owner/owner_acts.hpp"

#include <algorithm>
#include <utility>

namespace inarow {
namespace {

Refusal nothing_done() {
  return {ErrorCode::unavailable, "The server's storage is failing, so nothing was done. Its log says why."};
}

bool load_failed(const OwnerAct& act, const Wanted& failed) {
  if (const auto* on_player = std::get_if<ActOnPlayer>(&act)) {
    return std::ranges::count(failed.players_with_games, on_player->player) > 0;
  }
  return std::ranges::count(failed.tournaments, std::get<EndTournament>(act).tournament) > 0;
}

}  // namespace

void OwnerActs::receive(OwnerAct act, OwnerAnswer answer) {
  if (!commits_.storage_works()) return answer(nothing_done());
  if (std::holds_alternative<AddressBan>(act)) return carry_out(act, std::move(answer));
  if (const auto* on_player = std::get_if<ActOnPlayer>(&act)) {
    commits_.batch().wanted.players_with_games.push_back(on_player->player);
  } else {
    commits_.batch().want(std::get<EndTournament>(act).tournament);
  }
  waiting_.push_back({commits_.batch_number(), std::move(act), std::move(answer)});
}

bool OwnerActs::serve_next_waiting(BatchNumber batch, const Wanted& failed) {
  if (waiting_.empty() || waiting_.front().batch != batch) return false;
  Waiting waiting = std::move(waiting_.front());
  waiting_.pop_front();
  if (load_failed(waiting.act, failed)) {
    waiting.answer(nothing_done());
  } else {
    carry_out(waiting.act, std::move(waiting.answer));
  }
  return true;
}

void OwnerActs::refuse_all_waiting() {
  for (const Waiting& waiting : std::exchange(waiting_, {})) waiting.answer(nothing_done());
}

void OwnerActs::answer_oldest() {
  done_.front().answer(done_.front().refusal);
  done_.pop_front();
}

void OwnerActs::carry_out(const OwnerAct& act, OwnerAnswer answer) {
  done_.push_back(
      {std::visit([this](const auto& kind) { return requests_.carry_out(kind); }, act), std::move(answer)});
  commits_.after_commit(notice::OwnerActTold{});
}

}  // namespace inarow
