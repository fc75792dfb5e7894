// The one entry to `play`. One thread calls it, and gives it the time with every call.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "server/play/owner/owner_act.hpp"
#include "server/play/policy.hpp"
#include "server/play/ports/monitor.hpp"
#include "server/play/ports/opponents.hpp"
#include "server/play/ports/random.hpp"
#include "server/play/ports/sink.hpp"
#include "server/play/ports/store.hpp"
#include "server/play/question.hpp"
#include "server/play/tournaments/description.hpp"

namespace inarow {

struct Parts;

// A call that comes from inside another, by way of a port or an answer, throws std::logic_error.
class Service {
 public:
  struct Ports {
    Store& store;
    Sink& sink;
    Random& random;
    Opponents& opponents;
    Monitor& monitor;
  };

  Service(const Policy& policy, Ports ports, const Recovered& recovered, Moment now);
  ~Service();
  Service(const Service&) = delete;
  Service& operator=(const Service&) = delete;

  void connect(ConnectionId connection, const IpAddress& address);
  // After false, give it nothing more from this connection until `Sink::resume`.
  bool receive(ConnectionId connection, std::string_view text, Moment now);
  void disconnect(ConnectionId connection, Moment now);

  // Their node has stopped or is cut off. That is downtime, and not their players' absence.
  void lose(std::span<const ConnectionId> connections, Moment now);
  // A roll call ends once all that the other nodes had read when it began has been received. A remote
  // player's deadline waits for one, and game time stops while one is slow.
  void begin_roll_call(Moment now);
  void end_roll_call(Moment now);
  [[nodiscard]] bool awaits_roll_call() const;

  // Answers once the act is committed, or refused.
  void act_for_owner(OwnerAct act, OwnerAnswer answer, Moment now);

  void committed(const Loaded& loaded, Moment now);
  void storage_changed(bool works, Moment now);
  void searched(const SearchResult& result, Moment now);

  // Nothing is stored or sent until this is called. Call it after any run of other calls, and by `next_wake`.
  void flush(Moment now);
  [[nodiscard]] std::optional<Instant> next_wake() const;

  [[nodiscard]] bool has_said_hello(ConnectionId connection) const;
  [[nodiscard]] bool storage_works() const;
  // Storage works, and no commit has been held up for long.
  [[nodiscard]] bool is_healthy() const;
  // Everything recorded is committed and told.
  [[nodiscard]] bool is_idle() const;
  [[nodiscard]] Census census() const;

  [[nodiscard]] bool is_online(PlayerNumber player) const;
  // Of their latest connection, as the limits count it. It is never stored, so it leaves memory with them.
  [[nodiscard]] std::optional<std::string> address_of(PlayerNumber player) const;
  [[nodiscard]] std::vector<AddressRange> banned_addresses() const;
  // Some of them may not be committed yet.
  std::vector<GameId> live_games(std::size_t limit);
  // As of the latest call.
  RunningTimes times_of(const StoredPosition& position);
  // Answers once all that the answer says is committed.
  void read_tournament(TournamentId id, std::function<void(const TournamentReading&)> answer);

 private:
  class Call;

  std::unique_ptr<Parts> parts_;
  bool in_call_ = false;
};

}  // namespace inarow
