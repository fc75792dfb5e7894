// Connections and their requests: identity, rate limits, waiting for loads, and who handles what.
#pragma once

#include <memory>
#include <string_view>
#include <unordered_map>

#include "protocol/request.hpp"
#include "server/play/lobby.hpp"
#include "server/play/tournaments.hpp"

namespace inarow {

class Reception {
 public:
  Reception(Context& context, Sink& sink, Players& players, Games& games, Lobby& lobby,
            Tournaments& tournaments);

  void connect(ConnectionId connection, std::string address);
  // Returns whether the connection's next request may follow at once.
  bool receive(ConnectionId connection, std::string_view text);
  void disconnect(ConnectionId connection);
  [[nodiscard]] bool has_said_hello(ConnectionId connection) const;

  // Carries on with the requests that waited for this batch's loads, which must be in memory.
  void loaded(BatchNumber batch, const Loaded& loaded);
  // Refuses the requests that wait for a load.
  void storage_failed();
  void refund_finished_game(const Player& player, Reason reason);

 private:
  struct Guest : Session {
    Bucket strikes;
    BatchNumber answer_batch = 0;  // holds the latest answer
    int answers_in_batch = 0;
    bool expelled = false;
  };

  // A request whose connection is not read until a load lands.
  struct Parked {
    ConnectionId connection = 0;
    BatchNumber batch = 0;
    Request request;
    std::size_t loads = 0;
  };

  [[nodiscard]] bool is_legal_move(const Guest& guest, const Request& request);
  Refused check_rate(Guest& guest, const Request& request);
  [[nodiscard]] Refused check_admission(const Guest& guest, const Request& request) const;
  bool park_for_load(Guest& guest, Request& request, std::size_t loads_done);
  void serve(Guest& guest, const Request& request, const Loaded& loaded);
  Refused dispatch(Guest& guest, const Request& request, const Loaded& loaded);
  Refused hello(Guest& guest, const request::Hello& hello, const Loaded& loaded);
  void rename(const PlayerRef& player, const std::string& name);
  void refuse(Guest& guest, const Request& request, Refusal refusal);
  template <class Message>
  void answer_plainly(Guest& guest, const Message& message);
  void note_answer(Guest& guest);
  bool keeps_reading(Guest& guest);

  Table* table_of(const Request& request);
  Director* director_of(const Request& request);

  Context& context_;
  Sink& sink_;
  Players& players_;
  Games& games_;
  Lobby& lobby_;
  Tournaments& tournaments_;
  AddressBuckets new_players_;
  std::unordered_map<ConnectionId, Guest> guests_;
  std::vector<Parked> parked_;
};

}  // namespace inarow
