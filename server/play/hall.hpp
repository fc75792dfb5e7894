// All of play behind one door. One thread calls it, and gives it the time with every call.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/tournament_messages.hpp"
#include "server/play/policy.hpp"
#include "server/play/ports.hpp"
#include "server/play/store.hpp"

namespace inarow {

class Hall {
 public:
  struct Ports {
    Store& store;
    Sink& sink;
    Random& random;
    Opponents& opponents;
    Monitor& monitor;
  };

  struct Census {
    std::size_t rooms = 0;
    std::size_t seeks = 0;
    std::size_t players = 0;
    std::size_t timers = 0;
  };

  Hall(const Policy& policy, Ports ports, const Recovered& recovered, Moment now);
  ~Hall();
  Hall(const Hall&) = delete;
  Hall& operator=(const Hall&) = delete;

  void connect(ConnectionId connection, std::string address);
  // After false, give it nothing more from this connection until `Sink::resume`.
  bool receive(ConnectionId connection, std::string_view text, Moment now);
  void disconnect(ConnectionId connection, Moment now);

  void committed(const Loaded& loaded, Moment now);
  void storage_changed(bool works, Moment now);
  void searched(const SearchResult& result, Moment now);

  // Nothing is stored or sent until this is called. Call it after any run of other calls, and by `next_wake`.
  void flush(Moment now);
  [[nodiscard]] std::optional<Instant> next_wake() const;

  [[nodiscard]] bool has_said_hello(ConnectionId connection) const;
  [[nodiscard]] bool storage_works() const;
  // Everything recorded is committed and told.
  [[nodiscard]] bool is_idle() const;
  [[nodiscard]] Census census() const;

  // Adds presence and a running clock to a state that was read from the store.
  void add_live_details(message::State& state, Moment now);
  // Answers, with nothing for an unknown id, once all that the answer says is committed.
  using TournamentReader = std::function<void(const std::optional<message::Tournament>&)>;
  void read_tournament(TournamentId id, TournamentReader answer);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace inarow
