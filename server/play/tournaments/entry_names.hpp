// Gives each of a tournament's entrants a name that no other has.
#pragma once

#include <map>
#include <set>
#include <string>

namespace inarow {

class EntryNames {
 public:
  // Takes and returns `name`, or if that is taken the first of "name (2)", "name (3)"… that is not.
  std::string take(const std::string& name);

 private:
  std::set<std::string> taken_;
  std::map<std::string, int> last_suffix_;
};

}  // namespace inarow
