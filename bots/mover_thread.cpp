#include "bots/mover_thread.hpp"

namespace inarow::bots {

MoverThread::~MoverThread() {
  interrupt();
  if (thread_.joinable()) thread_.join();
}

void MoverThread::ask(Question question, Position position, std::function<void(Answer)> answered) {
  if (thread_.joinable()) thread_.join();
  stop_ = false;
  thread_ = std::thread([this, question, position = std::move(position), answered = std::move(answered)] {
    answered(think(question, position));
  });
}

Answer MoverThread::think(Question question, const Position& position) {
  try {
    if (const auto objection = mover_->objection_to(position.game.rules())) return Resignation{*objection};
    if (question == Question::move) return mover_->choose(position, stop_);
    if (question == Question::side) return mover_->choose_side(position, stop_);
    if (question == Question::draw) return DrawAnswer{mover_->accepts_draw(position, stop_)};
    mover_->prepare(position, stop_);
    return Ready{};
  } catch (const Forfeit& forfeit) {
    return Resignation{forfeit.what(), forfeit.cause};
  } catch (const std::exception& error) {
    return Resignation{error.what(), Cause::crash};
  }
}

}  // namespace inarow::bots
