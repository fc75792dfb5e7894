// One connection's place in one lane of its address: what it has used, and whether it must wait.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "server/net/fairness/fair_shares.hpp"

namespace inarow {

// Whether work waited for its turn, if there was any line, or went by `Account::may_go_ahead`.
enum class Went : std::uint8_t { in_turn, ahead };

// Until it is opened, once it is closed, and where addresses have no limits, it lets all work go.
// Close it before it is destroyed, unless the server is stopping.
class Account {
 public:
  explicit Account(FairShares& shares) : shares_(shares) {}
  Account(const Account&) = delete;
  Account& operator=(const Account&) = delete;

  void open(const std::string& address, Use use, Instant now);
  // Leaves the line, and ends its job.
  void close(Instant now);
  [[nodiscard]] bool is_open() const { return lane_ != nullptr; }

  // Its address wants something of the server, so other addresses must keep to their shares.
  void note_activity(Instant now);

  [[nodiscard]] bool may_go(Instant now) const;
  // For work that a clock may be waiting on. Even when its address is over its share, a connection may do a
  // little of that ahead of the line.
  [[nodiscard]] bool may_go_ahead(Instant now) const;
  // `go` is called from `FairShares::serve`. Connections that have used least go first.
  void wait(Instant now, std::function<void()> go);
  [[nodiscard]] bool is_waiting() const { return place_.has_value(); }

  // An address with the server to itself is not charged, so its work need not be measured.
  [[nodiscard]] bool is_charged(Instant now) const { return lane_ && shares_.has_rival(*lane_, now); }
  void charge(Duration work, Instant now, Went went = Went::in_turn);

  // Around a wait for another thread. An address has room for only a few at once, and pays for their time.
  void begin_job(Instant now, Went went = Went::in_turn);
  // Does nothing if it has none.
  void end_job(Instant now);

 private:
  friend class FairShares;

  void take_turn();
  void leave_line();

  FairShares& shares_;
  std::shared_ptr<Lane> lane_;
  Allowance all_work_;
  Allowance work_ahead_;
  std::optional<Lane::Line::iterator> place_;
  std::function<void()> go_;
  std::optional<FairShares::Jobs::iterator> job_;
  std::optional<Instant> job_went_ahead_at_;
};

}  // namespace inarow
