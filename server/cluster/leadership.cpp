#include "server/cluster/leadership.hpp"

#include <spdlog/spdlog.h>

#include <utility>

namespace inarow::cluster {
namespace {

constexpr Millis between_takes(50);
constexpr Millis between_renewals(500);
constexpr Millis between_check_ins(1000);
// By then, nodes that lost the bus at the same time as the leader have said so.
constexpr Millis without_bus_before_resigning(1000);

}  // namespace

void Leadership::advance(Situation situation, Instant now) {
  if (situation.has_bus != situation_.has_bus) next_check_in_ = now;
  if (situation.has_bus) had_bus_at_ = now;
  situation_ = situation;
  note_lapse(now);

  if (is_calling_) return;
  if (to_give_up_) return give_up();
  if (epoch_ && now >= next_renewal_) return renew(now);
  if (now >= next_check_in_) return check_in(now);
  const bool can_lead = situation.wants_lease && (situation.has_bus || !situation.needs_bus);
  if (!epoch_ && can_lead && now >= next_take_) take(now);
}

void Leadership::note_lapse(Instant now) {
  if (!epoch_ || now < held_until_) return;
  spdlog::error("the lease has lapsed: the database did not renew it in time, or this process was held up");
  resign(now);
}

void Leadership::resign(Instant now, Duration rest) {
  if (!epoch_) return;
  to_give_up_ = std::exchange(epoch_, std::nullopt);
  next_take_ = now + rest;
}

// `then` gets nothing if the call failed.
template <class Call, class Then>
void Leadership::call(Call call, Then then) {
  is_calling_ = true;
  const auto result = std::make_shared<std::optional<std::invoke_result_t<Call, Lease&>>>();
  ports_.for_lease([call, result, &lease = ports_.lease] { result->emplace(call(lease)); },
                   [this, then, result](const Failure& failure) {
                     is_calling_ = false;
                     note_outcome(failure);
                     then(*result);
                   });
}

void Leadership::note_outcome(const Failure& failure) {
  if (std::exchange(database_answers_, !failure) == !failure) return;
  if (failure) {
    spdlog::error("the database is unavailable: {}", *failure);
  } else {
    spdlog::info("the database answers again");
  }
}

// The lease is counted from before it was asked for, so it lapses here before it does in the database.
void Leadership::take(Instant now) {
  is_taking_ = true;
  next_take_ = now + between_takes;
  call([](Lease& lease) { return lease.take(); },
       [this, now](std::optional<std::optional<Epoch>> taken) {
         is_taking_ = false;
         epoch_ = taken.value_or(std::nullopt);
         held_until_ = now + Lease::length;
         next_renewal_ = now + between_renewals;
       });
}

void Leadership::renew(Instant now) {
  next_renewal_ = now + between_renewals;
  call([epoch = *epoch_](Lease& lease) { return lease.renew(epoch); },
       [this, now](std::optional<bool> is_ours) {
         if (!is_ours || !held(ports_.clock().real())) return;
         if (*is_ours) {
           held_until_ = now + Lease::length;
         } else {
           spdlog::error("the database no longer has this node as the leader");
           resign(now);
         }
       });
}

// If this fails, the lease lapses by itself.
void Leadership::give_up() {
  is_giving_up_ = true;
  const auto give_up = [epoch = *std::exchange(to_give_up_, std::nullopt)](Lease& lease) {
    lease.give_up(epoch);
    return true;
  };
  call(give_up, [this](std::optional<bool> /*done*/) { is_giving_up_ = false; });
}

void Leadership::check_in(Instant now) {
  next_check_in_ = now + between_check_ins;
  call([has_bus = situation_.has_bus](Lease& lease) { return lease.check_in(has_bus); },
       [this, now](std::optional<bool> another_has_bus) {
         const bool is_cut_off = situation_.needs_bus && now >= had_bus_at_ + without_bus_before_resigning;
         if (!epoch_ || !is_cut_off || another_has_bus != true) return;
         spdlog::warn("giving up the lease, since another node has the bus");
         resign(now);
       });
}

}  // namespace inarow::cluster
