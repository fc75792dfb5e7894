// Token buckets, alone or one for each address.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "server/play/time/time.hpp"

namespace inarow {

struct Rate {
  double per_second = 1;
  int burst = 1;
};

// Holds only the time at which it will be full again.
class Bucket {
 public:
  // Takes a token, or takes nothing and returns the milliseconds until there is one.
  std::optional<std::int64_t> take(Rate rate, Instant now);
  void refund(Rate rate);
  [[nodiscard]] bool is_full(Instant now) const { return full_at_ <= now; }

 private:
  Instant full_at_;
};

// Forgets an address once its bucket is full. With no rate, it never refuses.
class AddressBuckets {
 public:
  explicit AddressBuckets(std::optional<Rate> rate) : rate_(rate) {}

  std::optional<std::int64_t> take(const std::string& address, Instant now);
  void refund(const std::string& address);

 private:
  std::optional<Rate> rate_;
  std::unordered_map<std::string, Bucket> buckets_;
  std::size_t purge_at_size_ = 0;
};

}  // namespace inarow
