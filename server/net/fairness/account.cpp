#include "server/net/fairness/account.hpp"

#include <algorithm>
#include <utility>

namespace inarow {
namespace {

// Several moves a second, or about a hundred at once. All of an address's connections together can then go
// ahead with only a part of its share.
constexpr Allowance::Terms ahead_of_line{0.0002, std::chrono::seconds(15), std::chrono::seconds(60)};
// Only ranks the line. The share is less than each connection gets of a crowded lane, so that all who keep
// asking fall behind one who asks now and then.
constexpr Allowance::Terms ranking{0.0005, Duration::zero(), std::chrono::seconds(60)};
// A move in a game that is not in memory needs a load, which nobody can tell beforehand.
constexpr int max_jobs_with_those_ahead = 8;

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

bool Account::may_go_ahead(Instant now) const {
  if (!is_charged(now) || shares_.is_open(*lane_, now)) return true;
  return work_ahead_.free_at() <= now && lane_->jobs < max_jobs_with_those_ahead;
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

void Account::charge(Duration work, Instant now, Went went) {
  if (!is_charged(now)) return;
  if (went == Went::ahead && shares_.is_over_share(*lane_, now)) work_ahead_.charge(work, ahead_of_line, now);
  all_work_.charge(work, ranking, now);
  shares_.charge(*lane_, work, now);
}

void Account::begin_job(Instant now, Went went) {
  if (!lane_) return;
  job_ = shares_.begin_job(*lane_, now);
  job_went_ahead_at_ = went == Went::ahead && is_charged(now) ? std::optional(now) : std::nullopt;
}

void Account::end_job(Instant now) {
  if (!job_) return;
  const Duration took = shares_.end_job(*lane_, *std::exchange(job_, std::nullopt), now);
  charge(took, now - took);
  if (job_went_ahead_at_) work_ahead_.charge(now - *job_went_ahead_at_, ahead_of_line, now);
  shares_.schedule(*lane_, now);
}

}  // namespace inarow
