// The solver's cache of the bounds that it has proven on positions' values.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>
#include <span>

#include "engine/search/gravity/verdict.hpp"

namespace inarow::search {

struct Bounds {
  Value low = Value::loss;
  Value high = Value::win;
};

// An entry's place and bits hold its whole key between them, so no position is ever taken for another.
// A full bucket gives up the entry that took the least work.
class BoundsTable {
 public:
  static constexpr int min_bucket_bits = 10;

  // It has 2 to the power of `bucket_bits` buckets, of 32 bytes each.
  explicit BoundsTable(int bucket_bits)
      : shift_(64 - bucket_bits),
        // calloc leaves the pages untouched, so a short search pays only for those it uses.
        entries_(static_cast<Entry*>(std::calloc(bucket_size << bucket_bits, sizeof(Entry)))) {
    if (!entries_) throw std::bad_alloc();
  }

  void prefetch(std::uint64_t key) const { __builtin_prefetch(bucket_of(key).data()); }

  [[nodiscard]] Bounds find(std::uint64_t key) const {
    for (const Entry entry : bucket_of(key)) {
      if (!holds(entry, key)) continue;
      return {static_cast<Value>(static_cast<int>(entry & 3U) - 1),
              static_cast<Value>(1 - static_cast<int>(entry >> 2U & 3U))};
    }
    return {};
  }

  void store(std::uint64_t key, Bounds bounds, std::uint64_t nodes) {
    const auto bucket = bucket_of(key);
    auto place = std::ranges::find_if(bucket, [key](Entry entry) { return holds(entry, key); });
    if (place == bucket.end()) place = std::ranges::min_element(bucket, {}, data_of);
    const int data = static_cast<int>(std::bit_width(nodes)) << 4U |
                     (1 - static_cast<int>(bounds.high)) << 2U | (static_cast<int>(bounds.low) + 1);
    *place = mixed(key) << data_bits | data;
  }

 private:
  // From the top: the rest of the key, the logarithm of the work, and how far each bound has moved in.
  using Entry = std::uint64_t;
  struct Free {
    void operator()(Entry* entries) const { std::free(entries); }
  };
  static constexpr std::size_t bucket_size = 4;
  static constexpr int data_bits = min_bucket_bits;

  // One-to-one, since the factor is odd.
  static std::uint64_t mixed(std::uint64_t key) { return key * 0x9e3779b97f4a7c15U; }
  static Entry data_of(Entry entry) { return entry % (1U << data_bits); }
  static bool holds(Entry entry, std::uint64_t key) {
    return (entry ^ mixed(key) << data_bits) >> data_bits == 0;
  }

  [[nodiscard]] std::span<Entry> bucket_of(std::uint64_t key) const {
    return {entries_.get() + (mixed(key) >> shift_) * bucket_size, bucket_size};
  }

  int shift_;
  std::unique_ptr<Entry, Free> entries_;
};

}  // namespace inarow::search
