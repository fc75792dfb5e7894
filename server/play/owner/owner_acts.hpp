// Takes each of the owner's acts through its steps: wait for a load, carry out, and answer once committed.
#pragma once

#include <deque>

#include "server/play/owner/owner_requests.hpp"

namespace inarow {

class OwnerActs {
 public:
  OwnerActs(CommitQueue& commits, OwnerRequests& requests) : commits_(commits), requests_(requests) {}

  void receive(OwnerAct act, OwnerAnswer answer);
  // Carries out one act that waited for this batch. Returns false when there is none left.
  bool serve_next_waiting(BatchNumber batch, const Wanted& failed);
  // In an outage no load will come.
  void refuse_all_waiting();
  void answer_oldest();

 private:
  struct Waiting {
    BatchNumber batch = 0;
    OwnerAct act;
    OwnerAnswer answer;
  };

  struct Done {
    Refused refusal;
    OwnerAnswer answer;
  };

  void carry_out(const OwnerAct& act, OwnerAnswer answer);

  CommitQueue& commits_;
  OwnerRequests& requests_;
  std::deque<Waiting> waiting_;  // in order of batch
  std::deque<Done> done_;
};

}  // namespace inarow
