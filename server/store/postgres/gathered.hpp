// Rows that are fetched together: all that are expected, as soon as one of them is needed.
#pragma once

#include <map>
#include <set>
#include <vector>

namespace inarow::postgres {

// A key that has no row gets an empty `Value`.
template <class Key, class Value>
class Gathered {
 public:
  void expect(const Key& key) {
    if (!known_.contains(key)) expected_.insert(key);
  }

  // `fetch(keys, found)` adds their values to the map. The reference stays valid.
  template <class Fetch>
  const Value& get(const Key& key, Fetch fetch) {
    // A start may need every game under way, and no statement may take long.
    constexpr std::size_t max_keys_at_once = 5000;
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    expected_.erase(key);
    std::vector<Key> keys{key};
    while (!expected_.empty() && keys.size() < max_keys_at_once)
      keys.push_back(std::move(expected_.extract(expected_.begin()).value()));
    std::map<Key, Value> found;
    fetch(keys, found);
    for (const Key& each : keys) found.try_emplace(each);
    known_.merge(found);
    return known_.at(key);
  }

 private:
  std::map<Key, Value> known_;
  std::set<Key> expected_;
};

}  // namespace inarow::postgres
