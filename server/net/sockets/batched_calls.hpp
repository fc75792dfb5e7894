// Sends or receives on many sockets with one system call, or with one each where io_uring is not to be had.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

struct io_uring;

namespace inarow {

// One `send` or `recv`, which never waits.
struct Transfer {
  int descriptor = -1;
  void* bytes = nullptr;
  std::size_t size = 0;
  std::ptrdiff_t result = 0;  // how many bytes, or minus the error number
};

// Only the thread that made it may use it.
class BatchedCalls {
 public:
  static constexpr std::size_t max_transfers = 64;

  explicit BatchedCalls(bool wants_io_uring);

  // When these return, every transfer has its result, and the kernel is done with its bytes.
  void send(std::span<Transfer> transfers);
  void receive(std::span<Transfer> transfers);

 private:
  enum class Direction : std::uint8_t { in, out };

  struct CloseRing {
    void operator()(io_uring* ring) const;
  };

  // Returns the transfers that are left to do.
  std::span<Transfer> run_in_ring(Direction direction, std::span<Transfer> transfers);

  std::unique_ptr<io_uring, CloseRing> ring_;
};

}  // namespace inarow
