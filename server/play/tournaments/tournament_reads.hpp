// Describes a tournament for the HTTP API, loading it if need be, and answers once that is all committed.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "server/play/tournaments/description.hpp"
#include "server/play/tournaments/tournaments.hpp"

namespace inarow {

class TournamentReads {
 public:
  using Reader = std::function<void(const TournamentReading&)>;

  TournamentReads(CommitQueue& commits, Tournaments& tournaments)
      : commits_(commits), tournaments_(tournaments) {}

  void read(TournamentId id, Reader reader);
  // The batch that this read waited for is committed.
  void carry_on(std::uint64_t ticket);

 private:
  struct Read {
    TournamentId id;
    Reader reader;
    bool loading = false;
    TournamentReading reading;
  };

  void describe(Read& read);

  CommitQueue& commits_;
  Tournaments& tournaments_;
  std::uint64_t last_ticket_ = 0;
  std::map<std::uint64_t, Read> reads_;
};

}  // namespace inarow
