// The main thread's loop. It works in turns, so that many moves share one commit, and a connection's messages
// one system call.
#pragma once

#include "server/net/connections/asio_types.hpp"
#include "server/net/connections/shutdown.hpp"
#include "server/net/fairness/fair_shares.hpp"
#include "server/net/loop/wake_timer.hpp"
#include "server/net/process_clock.hpp"
#include "server/net/websocket/flush_queue.hpp"
#include "server/play/play.hpp"

namespace inarow {

class EventLoop {
 public:
  EventLoop(asio::io_context& io, ProcessClock& clock, Play& play, FairShares& shares,
            FlushQueue& flush_queue, Shutdown& shutdown)
      : io_(io),
        clock_(clock),
        play_(play),
        shares_(shares),
        flush_queue_(flush_queue),
        shutdown_(shutdown),
        wake_timer_(io) {}

  // Returns when the shutdown is complete.
  void run() {
    take_turn();
    while (shutdown_.phase() != Shutdown::Phase::complete) {
      io_.run_one();
      take_turn();
    }
  }

 private:
  // So that a flood of input cannot keep a turn from ending.
  static constexpr int max_handlers_at_once = 1024;

  void take_turn() {
    run_ready_handlers();
    if (!flush_queue_.empty()) {
      // A batch has just been announced. The quickest replies to it can still make the next one.
      flush_queue_.flush();
      run_ready_handlers();
    }

    if (shares_.next_wake()) shares_.serve(clock_.now().real());

    const Moment now = clock_.now();
    wake_timer_.wake_by(now.instant + StallFilter::heartbeat, now.instant);
    play_.flush(now);
    wake_timer_.wake_by(play_.next_wake(), now.instant);
    if (shutdown_.phase() != Shutdown::Phase::serving) advance_shutdown(now.instant);
    flush_queue_.flush();
    if (const auto due = shares_.next_wake()) wake_timer_.wake_by(*due - now.downtime, now.instant);
  }

  void advance_shutdown(Instant now) {
    const bool was_draining = shutdown_.phase() == Shutdown::Phase::draining;
    shutdown_.advance(now, play_.is_idle());
    if (was_draining && shutdown_.phase() == Shutdown::Phase::closing) {
      play_.stop();
      shutdown_.advance(now, play_.is_idle());
    }
    wake_timer_.wake_by(shutdown_.deadline(), now);
  }

  void run_ready_handlers() {
    for (int handled = 0; handled < max_handlers_at_once; ++handled) {
      if (io_.poll_one() == 0) return;
    }
  }

  asio::io_context& io_;
  ProcessClock& clock_;
  Play& play_;
  FairShares& shares_;
  FlushQueue& flush_queue_;
  Shutdown& shutdown_;
  WakeTimer wake_timer_;
};

}  // namespace inarow
