// A fixed-size cache of what is known about positions, and the hashing that names them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

#include <inarow/engine/rules.hpp>

namespace inarow::search {

// The SplitMix64 mixer: a one-to-one map under which neighbouring numbers look unrelated.
constexpr std::uint64_t scramble(std::uint64_t value) {
  value += 0x9e3779b97f4a7c15U;
  value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9U;
  value = (value ^ (value >> 27U)) * 0x94d049bb133111ebU;
  return value ^ (value >> 31U);
}

// Every key starts from this, so that a table never needs clearing between games.
constexpr std::uint64_t key_of(const Rules& rules) {
  return scramble(scramble(scramble(rules.size) + rules.k) + static_cast<std::uint64_t>(rules.rule));
}

// A new entry evicts the one in its slot.
template <typename Entry, std::size_t Slots>
class PositionTable {
 public:
  [[nodiscard]] const Entry* find(std::uint64_t key) const {
    if (!slots_) return nullptr;
    const Slot& slot = slots_.get()[key % Slots];
    return slot.key == key ? &slot.entry : nullptr;
  }

  void store(std::uint64_t key, const Entry& entry) {
    // calloc leaves the pages untouched, so a short search pays only for those it uses.
    if (!slots_) slots_.reset(static_cast<Slot*>(std::calloc(Slots, sizeof(Slot))));
    if (!slots_) throw std::bad_alloc();
    slots_.get()[key % Slots] = {key, entry};
  }

  void prefetch(std::uint64_t key) const {
    if (slots_) __builtin_prefetch(slots_.get() + key % Slots);
  }

 private:
  struct Slot {
    std::uint64_t key;
    Entry entry;
  };
  struct Free {
    void operator()(Slot* slots) const { std::free(slots); }
  };

  std::unique_ptr<Slot, Free> slots_;
};

}  // namespace inarow::search
