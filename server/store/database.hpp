// What a kind of database must do to be the server's store. Every call blocks, and throws if it fails.
#pragma once

#include <cstdint>
#include <stdexcept>

#include "server/play/ports/store.hpp"
#include "server/store/queries.hpp"

namespace inarow {

// Another node leads now. Unlike any other failure, trying again cannot help.
struct Deposed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// One thread may write and load while another queries.
class Database : public Queries {
 public:
  // Comes before any other call. Its error is one line for the user.
  virtual Recovered recover() = 0;

  // Stores all of a batch's changes durably, or none. Batches are numbered 1, 2, 3 and so on. The latest may
  // be written again under its number with no effect, so a write whose outcome is unknown can be retried.
  virtual void write(const Batch& batch, std::int64_t number) = 0;
  // Does the work that `write` put off. No read needs it.
  virtual void compact() = 0;
  // Deletes a small page of what is too old, and returns whether more may be left. An event that is written
  // later for a deleted game or tournament is dropped.
  virtual bool delete_old(const Retention& retention) = 0;
  // Sees all that was written. What it cannot read is in `Loaded::failed`, and holds up nothing else. Only a
  // login and the two pages go on without a damaged game.
  virtual Loaded load(const Wanted& wanted) = 0;
};

}  // namespace inarow
