#include "server/net/fairness/fair_shares.hpp"

#include <algorithm>
#include <utility>

#include "server/net/fairness/account.hpp"

namespace inarow {
namespace {

// An address may use a second's share at once, and however much it has used it waits only so long.
constexpr std::chrono::seconds credit(1);
constexpr std::chrono::seconds max_wait(5);
// A line waits this much longer than it must, so that its work comes in lumps that share a commit.
constexpr Millis gathering_time(20);

// Loads hold up the next commit, so after a slow one an address has them singly for a while.
constexpr Millis slow_job(20);
constexpr std::chrono::seconds one_job_time(10);

std::size_t index_of(Use use) { return static_cast<std::size_t>(use); }

}  // namespace

FairShares::FairShares(const NetPolicy& policy, std::function<void()> on_delay)
    : is_on_(policy.address_limits),
      terms_{policy.address_share, credit, max_wait},
      on_delay_(std::move(on_delay)) {}

// Addresses

std::shared_ptr<Lane> FairShares::lane_of(const std::string& address, Use use, Instant now) {
  if (!is_on_) return nullptr;
  if (addresses_.size() >= purge_at_size_) forget_idle_addresses(now);
  std::shared_ptr<Lanes>& lanes = addresses_[address];
  if (!lanes) {
    lanes = std::make_shared<Lanes>();
    for (std::size_t index = 0; index < use_count; ++index) {
      lanes->at(index) = {std::hash<std::string>()(address), static_cast<Use>(index)};
    }
  }
  return {lanes, &lanes->at(index_of(use))};
}

void FairShares::forget_idle_addresses(Instant now) {
  constexpr std::size_t slack = 64;
  const auto owes_nothing = [&](const Lane& lane) { return lane.allowance.free_at() <= now - credit; };
  std::erase_if(addresses_, [&](const auto& entry) {
    return entry.second.use_count() == 1 && std::ranges::all_of(*entry.second, owes_nothing);
  });
  purge_at_size_ = 2 * addresses_.size() + slack;
}

// Shares

void FairShares::note_activity(const Lane& lane, Instant now) {
  if (latest_.address != lane.address) latest_of_another_ = latest_;
  latest_ = {lane.address, now + active_time};
}

bool FairShares::has_rival(const Lane& lane, Instant now) const {
  return now < (latest_.address == lane.address ? latest_of_another_ : latest_).until;
}

bool FairShares::is_over_share(const Lane& lane, Instant now) const {
  return now < lane.allowance.free_at() && has_rival(lane, now);
}

// Enough to keep the threads busy for one address, and few enough that the next is soon served.
bool FairShares::has_room_for_job(const Lane& lane, Instant now) const {
  constexpr int max_jobs = 2;
  constexpr int max_loads_alone = 4;
  if (now < lane.one_job_until) return lane.jobs == 0;
  const bool is_loading_alone = lane.use == Use::requests && !has_rival(lane, now);
  return lane.jobs < (is_loading_alone ? max_loads_alone : max_jobs);
}

bool FairShares::is_open(const Lane& lane, Instant now) const {
  return has_room_for_job(lane, now) && !is_over_share(lane, now);
}

void FairShares::charge(Lane& lane, Duration work, Instant now) { lane.allowance.charge(work, terms_, now); }

// Lines

Lane::Line::iterator FairShares::join_line(Lane& lane, Instant rank, Account& account, Instant now) {
  if (is_over_share(lane, now)) on_delay_();
  const auto place = lane.line.emplace(rank, &account);
  schedule(lane, now);
  return place;
}

void FairShares::leave_line(Lane& lane, Lane::Line::iterator place) {
  lane.line.erase(place);
  if (lane.line.empty()) unschedule(lane);
}

// A lane with no room for a job is scheduled when one ends.
void FairShares::schedule(Lane& lane, Instant now) {
  if (lane.next_serving || lane.line.empty() || !has_room_for_job(lane, now)) return;
  const Instant due = is_over_share(lane, now) ? lane.allowance.free_at() + gathering_time : now;
  lane.next_serving = schedule_.emplace(due, &lane);
}

void FairShares::unschedule(Lane& lane) {
  if (lane.next_serving) schedule_.erase(*std::exchange(lane.next_serving, std::nullopt));
}

void FairShares::serve(Instant now) {
  while (!schedule_.empty() && schedule_.begin()->first <= now) {
    Lane& lane = *schedule_.begin()->second;
    while (!lane.line.empty() && is_open(lane, now)) lane.line.begin()->second->take_turn();
    unschedule(lane);
    schedule(lane, now);
  }
}

std::optional<Instant> FairShares::next_wake() const {
  return schedule_.empty() ? std::nullopt : std::optional(schedule_.begin()->first);
}

// Jobs

FairShares::Jobs::iterator FairShares::begin_job(Lane& lane, Instant now) {
  ++lane.jobs;
  Jobs& jobs = jobs_.at(index_of(lane.use));
  return jobs.insert(jobs.end(), now);
}

// Threads take jobs in order, so the oldest is the one being worked on. The others only wait for it, and
// must not pay for that.
Duration FairShares::end_job(Lane& lane, Jobs::iterator job, Instant now) {
  --lane.jobs;
  Jobs& jobs = jobs_.at(index_of(lane.use));
  const bool was_oldest = job == jobs.begin();
  const Duration took = was_oldest ? now - *job : Duration::zero();
  jobs.erase(job);
  if (was_oldest && !jobs.empty()) jobs.front() = now;
  if (took < slow_job || !has_rival(lane, now)) return took;

  // A single slow job may have met a stall of the disk or the process, which is no fault of the address's.
  const bool is_first = now >= std::exchange(lane.one_job_until, now + one_job_time);
  return is_first ? slow_job : took;
}

}  // namespace inarow
