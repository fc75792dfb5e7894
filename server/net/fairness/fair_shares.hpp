// Keeps any one address to its share of the server's threads, for as long as another address wants them.
#pragma once

#include <array>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

#include "server/net/fairness/lane.hpp"
#include "server/net/net_policy.hpp"

namespace inarow {

// Nothing is refused: work waits in its lane's line. Connections use this through an `Account`.
// Times are `Moment::real`, since work that stalls the process is the very work to charge for.
class FairShares {
 public:
  // An address is active for this long after a request, which covers a player's thinking.
  static constexpr std::chrono::seconds active_time{30};

  // `on_delay` is called each time that work must wait because its address is over its share.
  FairShares(const NetPolicy& policy, std::function<void()> on_delay);

  // Lets the work go on whose turn has come. Call it by `next_wake`, and never from inside the `Service`.
  void serve(Instant now);
  [[nodiscard]] std::optional<Instant> next_wake() const;

  [[nodiscard]] std::size_t addresses() const { return addresses_.size(); }

 private:
  friend class Account;

  using Lanes = std::array<Lane, use_count>;
  using Jobs = std::list<Instant>;  // when each began, oldest first

  struct Activity {
    std::size_t address = 0;
    Instant until = Instant::min();
  };

  // Null if addresses have no limits.
  std::shared_ptr<Lane> lane_of(const std::string& address, Use use, Instant now);
  void forget_idle_addresses(Instant now);

  void note_activity(const Lane& lane, Instant now);
  [[nodiscard]] bool has_rival(const Lane& lane, Instant now) const;
  [[nodiscard]] bool is_over_share(const Lane& lane, Instant now) const;
  [[nodiscard]] bool has_room_for_job(const Lane& lane, Instant now) const;
  [[nodiscard]] bool is_open(const Lane& lane, Instant now) const;
  void charge(Lane& lane, Duration work, Instant now);

  Lane::Line::iterator join_line(Lane& lane, Instant rank, Account& account, Instant now);
  void leave_line(Lane& lane, Lane::Line::iterator place);
  void schedule(Lane& lane, Instant now);
  void unschedule(Lane& lane);

  Jobs::iterator begin_job(Lane& lane, Instant now);
  // Returns how much of its thread's time the job must pay for.
  Duration end_job(Lane& lane, Jobs::iterator job, Instant now);

  bool is_on_;
  Allowance::Terms terms_;
  std::function<void()> on_delay_;
  std::unordered_map<std::string, std::shared_ptr<Lanes>> addresses_;
  std::size_t purge_at_size_ = 0;
  Activity latest_;
  Activity latest_of_another_;
  Lane::Schedule schedule_;
  std::array<Jobs, use_count> jobs_;
};

}  // namespace inarow
