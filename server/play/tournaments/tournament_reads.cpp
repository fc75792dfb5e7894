#include "server/play/tournaments/tournament_reads.hpp"

#include <algorithm>

#include "server/play/tournaments/describe.hpp"

namespace inarow {

void TournamentReads::read(TournamentId id, Reader reader) {
  if (tournaments_.find(id) == nullptr && tournaments_.load(id)) {
    loading_.push_back({commits_.batch_number(), id, std::move(reader)});
  } else {
    describe(id, std::move(reader), false);
  }
}

void TournamentReads::committed(BatchNumber batch, const Wanted& failed) {
  for (; !loading_.empty() && loading_.front().batch == batch; loading_.pop_front()) {
    Loading& read = loading_.front();
    describe(read.id, std::move(read.reader), std::ranges::count(failed.tournaments, read.id) > 0);
  }
}

void TournamentReads::describe(TournamentId id, Reader reader, bool load_failed) {
  LiveTournament* tournament = tournaments_.find(id);
  const TournamentReading reading{
      tournament != nullptr ? inarow::describe(*tournament, now_.instant) : nullptr,
      tournament == nullptr && load_failed};
  described_.push_back({std::move(reader), reading});
  commits_.after_commit(notice::TournamentReadDue{});
}

void TournamentReads::answer_oldest() {
  described_.front().reader(described_.front().reading);
  described_.pop_front();
}

}  // namespace inarow
