// The thread that makes large responses, so that the one that plays need not.
#pragma once

#include <utility>

#include "server/net/http/respond.hpp"
#include "server/play/ports/answer.hpp"
#include "server/worker.hpp"

namespace inarow {

class Encoder {
 public:
  using Done = std::function<void(HttpResponse)>;

  explicit Encoder(Post post) : post_(std::move(post)), thread_(max_waiting, niceness) {}

  // `done` holds a connection, so it is called, and let go of, only on the main thread.
  void encode(MakeResponse make, const Done& done) {
    auto job = [this, make = std::move(make), done = done]() mutable {
      post_(
          [response = make(), done = std::exchange(done, nullptr)]() mutable { done(std::move(response)); });
    };
    if (!thread_.add(std::move(job))) done(http_unavailable());
  }

 private:
  static constexpr std::size_t max_waiting = 1024;
  static constexpr int niceness = 5;

  Post post_;
  Worker thread_;
};

}  // namespace inarow
