#include "server/play/tournaments/tournament_reads.hpp"

namespace inarow {

void TournamentReads::read(TournamentId id, Reader reader) {
  Read& read = reads_[++last_ticket_] = {id, std::move(reader)};
  describe(read);
  read.loading = !read.reading.description && tournaments_.load(id);
  commits_.after_commit(notice::TournamentReadDue{last_ticket_});
}

void TournamentReads::carry_on(std::uint64_t ticket) {
  Read& read = reads_.at(ticket);
  if (std::exchange(read.loading, false)) {
    describe(read);
    commits_.after_commit(notice::TournamentReadDue{ticket});
  } else {
    read.reader(read.reading);
    reads_.erase(ticket);
  }
}

void TournamentReads::describe(Read& read) {
  if (const LiveTournament* tournament = tournaments_.find(read.id))
    read.reading.description = std::make_shared<TournamentDescription>(
        TournamentDescription{tournament->describe(), to_json(tournament->describe())});
}

}  // namespace inarow
