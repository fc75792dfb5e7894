// A fixed-size cache of what a search has learnt about positions, by their keys.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

namespace inarow::search {

// A new entry always replaces the one in its slot. Entry must be valid as all zero bytes.
template <typename Entry, std::size_t Slots>
class TranspositionTable {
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
