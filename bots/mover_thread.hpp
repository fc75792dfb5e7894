// Runs a mover on a thread of its own, so that the connection is served meanwhile.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <thread>
#include <variant>

#include "bots/mover.hpp"

namespace inarow::bots {

enum class Question : std::uint8_t { get_ready, move, side, draw };

struct Ready {};
struct DrawAnswer {
  bool accepted = false;
};
// Not the exception itself, whose copies on two threads would share one buffer.
struct Resignation {
  std::string reason;
  std::optional<Cause> cause;
};
using Answer = std::variant<Ready, Cell, Choice, DrawAnswer, Resignation>;

// One question at a time.
class MoverThread {
 public:
  explicit MoverThread(std::unique_ptr<Mover> mover) : mover_(std::move(mover)) {}
  ~MoverThread();
  MoverThread(const MoverThread&) = delete;
  MoverThread& operator=(const MoverThread&) = delete;

  [[nodiscard]] const Mover& mover() const { return *mover_; }

  // `answered` is called on the thinking thread, also after an interruption.
  void ask(Question question, Position position, std::function<void(Answer)> answered);

  void interrupt() { stop_ = true; }

 private:
  Answer think(Question question, const Position& position);

  std::unique_ptr<Mover> mover_;
  std::atomic<bool> stop_ = false;
  std::thread thread_;
};

}  // namespace inarow::bots
