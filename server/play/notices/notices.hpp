// What one part of `play` has to say to a part above it, or to itself later. The service delivers each
// notice once the code that posted it has returned, so nothing is ever re-entered.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <variant>

#include "protocol/ids.hpp"
#include "server/play/ports/sink.hpp"
#include "server/play/time/time.hpp"

namespace inarow {
namespace notice {

// Delivered before the batch closes, so that what follows from them is committed with their cause.

struct GameStarted {
  GameNumber game{};
};

struct GameEnded {
  GameNumber game{};
};

struct EntrantWithdrew {
  TournamentNumber tournament{};
};

// A request was carried out. Its answer waits behind the notices that it caused, to show their effects.
struct TournamentAnswerDue {
  TournamentNumber tournament{};
  ConnectionId connection = 0;
};

// The store could not look up this token.
struct LoginFailed {
  std::size_t token_hint = 0;
};

struct SeeksChanged {};

// Posted by alarms.

struct LobbyAlarm {};

struct RoomAlarm {
  GameNumber game{};
};

struct SearchAlarm {
  GameNumber game{};
};

struct TournamentAlarm {
  TournamentNumber tournament{};
};

struct ExpiryAlarm {};

struct SleepingClocksAlarm {};

// Posted when a batch is committed and told.

struct MoveTold {
  Instant read_at;
};

struct IdleGamesLoaded {
  std::int64_t before_unix_ms = 0;
};

// Those of a player who was offline when a game of theirs started.
struct StandingOffersLoaded {
  PlayerNumber player{};
};

struct TournamentReadDue {};

struct ResumeReading {
  ConnectionId connection = 0;
};

struct OwnerActTold {};

struct PlayerErased {
  PlayerId player;
};

struct Expel {
  ConnectionId connection = 0;
  Expulsion cause = Expulsion::too_many_requests;
};

}  // namespace notice

using Notice =
    std::variant<notice::GameStarted, notice::GameEnded, notice::EntrantWithdrew, notice::TournamentAnswerDue,
                 notice::LoginFailed, notice::RoomAlarm, notice::SearchAlarm, notice::TournamentAlarm,
                 notice::ExpiryAlarm, notice::SleepingClocksAlarm, notice::MoveTold, notice::IdleGamesLoaded,
                 notice::TournamentReadDue, notice::ResumeReading, notice::Expel, notice::SeeksChanged,
                 notice::LobbyAlarm, notice::StandingOffersLoaded, notice::OwnerActTold,
                 notice::PlayerErased>;

// First in, first out.
class Notices {
 public:
  void post(const Notice& notice) { queue_.push_back(notice); }

  std::optional<Notice> take() {
    if (queue_.empty()) return std::nullopt;
    const Notice oldest = queue_.front();
    queue_.pop_front();
    return oldest;
  }

 private:
  std::deque<Notice> queue_;
};

}  // namespace inarow
