// Describes a tournament for the HTTP API, loading it if need be, and answers once that is all committed.
#pragma once

#include <deque>
#include <functional>

#include "server/play/tournaments/description.hpp"
#include "server/play/tournaments/tournaments.hpp"

namespace inarow {

class TournamentReads {
 public:
  using Reader = std::function<void(const TournamentReading&)>;

  TournamentReads(const Moment& now, CommitQueue& commits, Tournaments& tournaments)
      : now_(now), commits_(commits), tournaments_(tournaments) {}

  void read(TournamentId id, Reader reader);
  // Carries on with the reads whose loads were in this batch.
  void committed(BatchNumber batch, const Wanted& failed);
  // All that the oldest description says is committed.
  void answer_oldest();

 private:
  struct Loading {
    BatchNumber batch = 0;
    TournamentId id;
    Reader reader;
  };

  struct Described {
    Reader reader;
    TournamentReading reading;
  };

  void describe(TournamentId id, Reader reader, bool load_failed);

  const Moment& now_;
  CommitQueue& commits_;
  Tournaments& tournaments_;
  std::deque<Loading> loading_;
  std::deque<Described> described_;
};

}  // namespace inarow
