#include "server/net/fairness/account.hpp"

#include <algorithm>
#include <utility>

namespace inarow {
namespace {

// Several moves a second, or about a hundred at once. All of an address's connections together can then go
// ahead with only a part of its share.
constexpr Allowance::Terms ahead_of_line{0.0002, std::chrono::seconds(15), std::chrono::seconds(15)};
// Only ranks the line. The share is less than each connection gets of a crowded lane, so that all who keep
// asking fall behind one who asks now and then.
constexpr Allowance::Terms ranking{0.0005, Duration::zero(), std::chrono::seconds(60)};

}  // namespace

void Account::open(const std::string& address, Use use, Instant now) {
  lane_ = shares_.lane_of(address, use, now);
}

void Account::close(Instant now) {
  leave_line();
  end_job(now);
  lane_.reset();
}

void Account::note_activity(Instant now) {
  if (lane_) shares_.note_activity(*lane_, now);
}

bool Account::may_go(Instant now) const {
  return !lane_ || (lane_->line.empty() && shares_.is_open(*lane_, now));
}

bool Account::may_go_ahead(Instant now) {
  if (!lane_ || !shares_.is_over_share(*lane_, now)) return true;
  is_going_ahead_ = work_ahead_.free_at() <= now;
  return is_going_ahead_;
}

void Account::wait(Instant now, std::function<void()> go) {
  go_ = std::move(go);
  place_ = shares_.join_line(*lane_, std::max(all_work_.free_at(), now), *this, now);
}

void Account::take_turn() {
  const auto go = std::move(go_);
  leave_line();
  go();
}

void Account::leave_line() {
  if (place_) shares_.leave_line(*lane_, *std::exchange(place_, std::nullopt));
  go_ = nullptr;
}

void Account::charge(Duration work, Instant now) {
  const bool went_ahead = std::exchange(is_going_ahead_, false);
  if (!is_charged(now)) return;
  shares_.charge(*lane_, work, now);
  all_work_.charge(work, ranking, now);
  if (went_ahead) work_ahead_.charge(work, ahead_of_line, now);
}

void Account::begin_job(Instant now) {
  if (lane_) job_ = shares_.begin_job(*lane_, now);
}

void Account::end_job(Instant now) {
  if (!job_) return;
  const Duration took = shares_.end_job(*lane_, *std::exchange(job_, std::nullopt), now);
  charge(took, now - took);
  shares_.schedule(*lane_, now);
}

}  // namespace inarow
