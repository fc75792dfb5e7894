// The SplitMix64 hash, the search's one source of position keys and of seeded chance.
#pragma once

#include <cstdint>

namespace inarow::search {

// A one-to-one map under which neighbouring numbers look unrelated.
constexpr std::uint64_t splitmix(std::uint64_t value) {
  value += 0x9e3779b97f4a7c15U;
  value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9U;
  value = (value ^ (value >> 27U)) * 0x94d049bb133111ebU;
  return value ^ (value >> 31U);
}

}  // namespace inarow::search
