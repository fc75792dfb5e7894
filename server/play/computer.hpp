// Takes the built-in opponents' turns: asks for a search, and moves without it if none comes back.
#pragma once

#include <unordered_map>

#include "server/play/games.hpp"

namespace inarow {

class Computer {
 public:
  Computer(Context& context, Games& games, Opponents& opponents)
      : context_(context), games_(games), opponents_(opponents) {}

  // Starts a search if a built-in opponent owes this game a move or an answer.
  void attend(Table& table);
  void searched(const SearchResult& result);
  // Acts for the searches that are overdue.
  void settle();

 private:
  struct Search {
    Search(Timers& timers, std::function<void()> overdue) : alarm(timers, std::move(overdue)) {}

    std::uint64_t ticket = 0;
    int ply = 0;
    Side side = Side::x;
    Alarm alarm;
  };

  Context& context_;
  Games& games_;
  Opponents& opponents_;
  std::unordered_map<Number, Search> searches_;
  std::vector<SearchResult> overdue_;
  std::uint64_t last_ticket_ = 0;
};

}  // namespace inarow
