// A node's connections and open questions. While it has no leader they wait a little for one, and when it
// loses its leader they are let go.
#pragma once

#include <map>
#include <unordered_set>

#include "server/play/play.hpp"

namespace inarow::cluster {

class Callers {
 public:
  explicit Callers(Sink& sink) : sink_(sink) {}

  // Null while there is none.
  [[nodiscard]] Play* play() const { return play_; }
  // Hands it all that waited.
  void attach(Play& play, Moment now);
  // Ends every connection and question that it had.
  void detach();
  void end_long_waits(Instant now);

  // As in `Play`.
  void connect(ConnectionId connection, const IpAddress& address, Instant now);
  bool receive(ConnectionId connection, std::string_view text, Moment now);
  void disconnect(ConnectionId connection, Moment now);
  [[nodiscard]] bool has_said_hello(ConnectionId connection) const;
  void ask(Question question, Answer<Findings> answer, Instant now);

 private:
  struct WaitingConnection {
    Instant since;
    IpAddress address{};
    std::optional<std::string> first_request;
  };

  struct WaitingQuestion {
    Instant since;
    Question question;
    Answer<Findings> answer;
  };

  Sink& sink_;
  Play* play_ = nullptr;
  std::unordered_set<ConnectionId> attached_;
  std::map<ConnectionId, WaitingConnection> waiting_;  // oldest first, nearly enough
  std::map<std::uint64_t, WaitingQuestion> unasked_;   // these two are by ticket
  std::map<std::uint64_t, Answer<Findings>> unanswered_;
  std::uint64_t last_ticket_ = 0;
};

}  // namespace inarow::cluster
