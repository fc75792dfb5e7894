#include "server/net/sockets/batched_calls.hpp"

#include <liburing.h>
#include <spdlog/spdlog.h>
#include <sys/socket.h>

#include <algorithm>
#include <cassert>
#include <cerrno>
#include <system_error>

namespace inarow {
namespace {

constexpr int transfer_flags = MSG_DONTWAIT | MSG_NOSIGNAL;
// Linux refuses the last of these before 6.1, which keeps us off io_uring's early versions.
constexpr unsigned ring_flags =
    IORING_SETUP_SUBMIT_ALL | IORING_SETUP_SINGLE_ISSUER | IORING_SETUP_DEFER_TASKRUN;

std::ptrdiff_t result_of(ssize_t returned) { return returned < 0 ? -errno : returned; }

io_uring_cqe& next_completion(io_uring& ring) {
  io_uring_cqe* completion = nullptr;
  while (const int error = -io_uring_wait_cqe(&ring, &completion)) {
    // Going on without the result could send a message twice, or lose one.
    if (error != EINTR) throw std::system_error(error, std::system_category(), "io_uring");
  }
  return *completion;
}

}  // namespace

BatchedCalls::BatchedCalls(bool wants_io_uring) {
  if (!wants_io_uring) return;
  auto ring = std::make_unique<io_uring>();
  if (const int error = -io_uring_queue_init(max_transfers, ring.get(), ring_flags)) {
    spdlog::info("making a system call for each socket, as io_uring is not available: {}",
                 std::system_category().message(error));
  } else {
    ring_.reset(ring.release());
  }
}

void BatchedCalls::CloseRing::operator()(io_uring* ring) const {
  io_uring_queue_exit(ring);
  delete ring;
}

void BatchedCalls::send(std::span<Transfer> transfers) {
  for (Transfer& each : run_in_ring(Direction::out, transfers)) {
    each.result = result_of(::send(each.descriptor, each.bytes, each.size, transfer_flags));
  }
}

void BatchedCalls::receive(std::span<Transfer> transfers) {
  for (Transfer& each : run_in_ring(Direction::in, transfers)) {
    each.result = result_of(::recv(each.descriptor, each.bytes, each.size, transfer_flags));
  }
}

std::span<Transfer> BatchedCalls::run_in_ring(Direction direction, std::span<Transfer> transfers) {
  assert(transfers.size() <= max_transfers);
  if (!ring_ || transfers.size() < 2) return transfers;
  for (Transfer& each : transfers) {
    io_uring_sqe* request = io_uring_get_sqe(ring_.get());
    if (direction == Direction::out) {
      io_uring_prep_send(request, each.descriptor, each.bytes, each.size, transfer_flags);
    } else {
      io_uring_prep_recv(request, each.descriptor, each.bytes, each.size, transfer_flags);
    }
    io_uring_sqe_set_data(request, &each);
  }
  const std::size_t submitted = std::max(0, io_uring_submit(ring_.get()));
  for (std::size_t completed = 0; completed < submitted; ++completed) {
    io_uring_cqe& completion = next_completion(*ring_);
    static_cast<Transfer*>(io_uring_cqe_get_data(&completion))->result = completion.res;
    io_uring_cqe_seen(ring_.get(), &completion);
  }
  // The ring would run the rest with the next batch, when their bytes are gone.
  if (submitted < transfers.size()) {
    spdlog::warn("io_uring refused a batch, so it will not be used again");
    ring_.reset();
  }
  return transfers.subspan(submitted);
}

}  // namespace inarow
