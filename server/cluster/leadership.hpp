// Competes for the lease and keeps it, one call to the database at a time.
#pragma once

#include "server/cluster/ports.hpp"

namespace inarow::cluster {

// Its times are `Moment::real`, which hides no stall. The main thread asks for each renewal, so a node that
// has hung loses its lease.
class Leadership {
 public:
  struct Situation {
    bool wants_lease = false;
    bool has_bus = false;
    bool needs_bus = false;
  };

  explicit Leadership(const Ports& ports) : ports_(ports) {}

  // Call it every turn.
  void advance(Situation situation, Instant now);

  // While the lease is surely this node's. Once it has lapsed here, it is never renewed.
  [[nodiscard]] std::optional<Epoch> held(Instant now) const {
    return now < held_until_ ? epoch_ : std::nullopt;
  }
  void note_lapse(Instant now);
  // Does nothing if it has none.
  void resign(Instant now, Duration rest = Duration::zero());

  [[nodiscard]] bool database_answers() const { return database_answers_; }
  // It holds no lease, and will come by none.
  [[nodiscard]] bool is_idle() const { return !epoch_ && !to_give_up_ && !is_taking_ && !is_giving_up_; }

 private:
  template <class Call, class Then>
  void call(Call call, Then then);
  void note_outcome(const Failure& failure);

  void take(Instant now);
  void renew(Instant now);
  void give_up();
  void check_in(Instant now);

  const Ports& ports_;
  Situation situation_;
  std::optional<Epoch> epoch_;
  std::optional<Epoch> to_give_up_;
  Instant held_until_;
  Instant next_take_ = Instant::min();
  Instant next_renewal_;
  Instant next_check_in_ = Instant::min();
  Instant had_bus_at_;
  bool is_calling_ = false;
  bool is_taking_ = false;
  bool is_giving_up_ = false;
  bool database_answers_ = true;
};

}  // namespace inarow::cluster
