// The processes that descend from this one, and their memory, as /proc shows them.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <map>
#include <set>
#include <vector>

namespace inarow::match {

class ProcessTable {
 public:
  void refresh();

  // `ancestor` is this process, or one that descends from it.
  [[nodiscard]] std::vector<pid_t> descendants_of(pid_t ancestor) const;

  // Whether they hold more than this together. A page that several share counts once.
  [[nodiscard]] bool descendants_exceed(pid_t ancestor, std::int64_t kib) const;

 private:
  std::multimap<pid_t, pid_t> children_;  // by parent
  std::set<pid_t> strangers_;             // which cannot become ours, and so are read only once
};

}  // namespace inarow::match
