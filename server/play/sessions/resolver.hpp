// Finds, once, what a request is about, and asks the store for it if it is not in memory.
#pragma once

#include <optional>

#include "protocol/request.hpp"
#include "server/play/rooms/move_verdict.hpp"
#include "server/play/rooms/rooms.hpp"
#include "server/play/tournaments/tournaments.hpp"

namespace inarow {

struct ResolvedRequest {
  Request request;
  std::optional<GameId> game_id;
  std::optional<TournamentId> tournament_id;
  std::optional<TournamentListQuery> tournament_list;
  std::optional<PlayerId> invited_id;
  int loads_asked = 0;

  // What memory holds for those ids. These are stale after waiting for a load, until `look_up`.
  LiveRoom* room = nullptr;
  LiveTournament* tournament = nullptr;
  std::optional<MoveVerdict> move;

  [[nodiscard]] bool is_legal_move() const {
    return move && (std::holds_alternative<LegalMove>(*move) || std::holds_alternative<LegalChoice>(*move));
  }
};

class Resolver {
 public:
  Resolver(CommitQueue& commits, const Players& players, Rooms& rooms, Tournaments& tournaments)
      : commits_(commits), players_(players), rooms_(rooms), tournaments_(tournaments) {}

  // Decodes the request, reads its id and looks that up.
  ResolvedRequest resolve(const Requester& requester, std::string_view text);
  void look_up(const Requester& requester, ResolvedRequest& resolved);

  // Returns whether the request must wait for the gathering batch, which will load what it lacks.
  bool load_missing(ResolvedRequest& resolved);
  // Whether it still lacks something because the store could not read it.
  bool load_failed(const ResolvedRequest& resolved, const Wanted& failed);

 private:
  std::optional<GameId> missing_rematch(const ResolvedRequest& resolved);
  bool load_subject(const ResolvedRequest& resolved);
  bool load_rematch(const ResolvedRequest& resolved);

  CommitQueue& commits_;
  const Players& players_;
  Rooms& rooms_;
  Tournaments& tournaments_;
};

}  // namespace inarow
