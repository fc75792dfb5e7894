#include "server/play/time/rate_limit.hpp"

#include <algorithm>

namespace inarow {
namespace {

Duration refill_time(Rate rate) {
  return std::chrono::duration_cast<Duration>(std::chrono::duration<double>(1 / rate.per_second));
}

}  // namespace

std::optional<std::int64_t> Bucket::take(Rate rate, Instant now) {
  const Instant full_at = std::max(full_at_, now) + refill_time(rate);
  const Duration overdrawn = full_at - now - rate.burst * refill_time(rate);
  if (overdrawn > Duration::zero()) return std::chrono::ceil<Millis>(overdrawn).count();
  full_at_ = full_at;
  return std::nullopt;
}

void Bucket::refund(Rate rate) { full_at_ -= refill_time(rate); }

std::optional<std::int64_t> AddressBuckets::take(const std::string& address, Instant now) {
  if (!rate_) return std::nullopt;
  if (buckets_.size() >= purge_at_size_) {
    constexpr std::size_t slack = 64;
    std::erase_if(buckets_, [&](const auto& entry) { return entry.second.is_full(now); });
    purge_at_size_ = 2 * buckets_.size() + slack;
  }
  return buckets_[address].take(*rate_, now);
}

void AddressBuckets::refund(const std::string& address) {
  if (!rate_) return;
  if (const auto found = buckets_.find(address); found != buckets_.end()) found->second.refund(*rate_);
}

}  // namespace inarow
