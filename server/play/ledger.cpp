#include "server/play/ledger.hpp"

namespace inarow {
namespace {

constexpr std::size_t max_text_bytes = std::size_t{4} << 20;
constexpr std::size_t max_deliveries = 100'000;

}  // namespace

bool Ledger::is_full() const {
  return gathering_.text.size() > max_text_bytes || gathering_.deliveries.size() > max_deliveries;
}

bool Ledger::flush() {
  if (committing_now() || gathering_.empty()) return false;
  std::swap(gathering_, committing_);
  ++gathering_number_;
  if (committing_.needs_store()) {
    store_.commit(committing_.batch);
    return false;
  }
  release();
  return true;
}

BatchNumber Ledger::release() {
  ++committed_number_;
  const std::string_view text = committing_.text;
  for (const Delivery& delivery : committing_.deliveries) {
    sink_.send(delivery.connection, text.substr(delivery.text.start, delivery.text.size));
  }
  for (const auto& action : committing_.actions) action();
  committing_.clear();
  return committed_number_;
}

// Keeps the buffers that every batch fills.
void Ledger::Entry::clear() {
  batch.players.clear();
  batch.games.clear();
  batch.tournaments.clear();
  batch.wanted = {};
  text.clear();
  deliveries.clear();
  actions.clear();
}

}  // namespace inarow
