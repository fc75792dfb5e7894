#include "server/play/service.hpp"

#include <stdexcept>
#include <utility>

#include "server/play/delivery.hpp"
#include "server/play/parts.hpp"
#include "server/play/rooms/live_games.hpp"

namespace inarow {
namespace {

// Ends what is overdue before anything else happens.
void advance_to(Parts& parts, Moment now) {
  parts.downtime.advance_to(now);
  parts.expiry.note_date();
  if (parts.commits.storage_works()) parts.timers.ring_until(parts.now.instant);
  deliver_notices(parts);
}

void end_session(Parts& parts, ConnectionId connection) {
  const auto closed = parts.sessions.extract(connection);
  if (closed && closed.mapped().player) parts.presence.leave(closed.mapped());
}

// The references keep in memory the players that no room or tournament has taken up.
std::vector<PlayerRef> install(Parts& parts, const Loaded& loaded) {
  std::vector<PlayerRef> players;
  for (const auto& [number, player] : loaded.players) players.push_back(parts.players.install(player));
  for (const auto& [number, log] : loaded.tournaments) parts.tournaments.install(log);
  for (const auto& [number, log] : loaded.games) {
    if (LiveRoom* room = parts.rooms.install(log)) parts.timekeeper.adopt(*room);
  }
  parts.name_changes.repeat_uncommitted();
  return players;
}

}  // namespace

// Marks the service as busy for as long as it lives.
class Service::Call {
 public:
  explicit Call(Service& service) : in_call_(service.in_call_) {
    if (std::exchange(in_call_, true)) throw std::logic_error("the service was called from inside itself");
  }
  ~Call() { in_call_ = false; }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

 private:
  bool& in_call_;
};

Service::Service(const Policy& policy, Ports ports, const Recovered& recovered, Moment now)
    : parts_(std::make_unique<Parts>(policy, ports, recovered, now)) {
  install(*parts_, recovered.unfinished);
  for (const LiveRoom& room : parts_->rooms.all()) parts_->tournament_games.note_under_way(room.state);
  parts_->downtime.forgive();
  parts_->sleeping_clocks.load_due();
  parts_->expiry.sweep();
}

Service::~Service() = default;

void Service::connect(ConnectionId connection, const IpAddress& address) {
  const Call call(*this);
  parts_->sessions.emplace(connection, Session{{connection, limit_key(address), address}});
}

bool Service::receive(ConnectionId connection, std::string_view text, Moment now) {
  const Call call(*this);
  advance_to(*parts_, now);
  const bool may_read_on = parts_->intake.receive(connection, text);
  deliver_notices(*parts_);
  return may_read_on;
}

void Service::disconnect(ConnectionId connection, Moment now) {
  const Call call(*this);
  advance_to(*parts_, now);
  end_session(*parts_, connection);
  deliver_notices(*parts_);
}

void Service::lose(std::span<const ConnectionId> connections, Moment now) {
  const Call call(*this);
  advance_to(*parts_, now);
  for (const ConnectionId connection : connections) end_session(*parts_, connection);
  parts_->downtime.forgive();
  deliver_notices(*parts_);
}

void Service::begin_roll_call(Moment now) {
  const Call call(*this);
  advance_to(*parts_, now);
  parts_->roll_call.begin(parts_->now.instant);
  parts_->downtime.follow_roll_call(true);
}

void Service::end_roll_call(Moment now) {
  const Call call(*this);
  parts_->downtime.advance_to(now);
  parts_->downtime.follow_roll_call(false);
  parts_->timekeeper.end_roll_call();
  advance_to(*parts_, now);
}

bool Service::awaits_roll_call() const { return parts_->roll_call.is_awaited(); }

void Service::act_for_owner(OwnerAct act, OwnerAnswer answer, Moment now) {
  const Call call(*this);
  advance_to(*parts_, now);
  parts_->owner_acts.receive(std::move(act), std::move(answer));
  deliver_notices(*parts_);
}

void Service::committed(const Loaded& loaded, Moment now) {
  const Call call(*this);
  advance_to(*parts_, now);
  const BatchNumber batch = parts_->commits.release();
  parts_->downtime.follow_storage();
  const auto loaded_players = install(*parts_, loaded);
  parts_->sleeping_clocks.committed(batch, loaded);
  if (loaded.more_idle_games) parts_->expiry.sweep_again_soon();
  do {
    deliver_notices(*parts_);
  } while (parts_->intake.serve_next_waiting(batch, loaded) ||
           parts_->owner_acts.serve_next_waiting(batch, loaded.failed));
  parts_->tournament_reads.committed(batch, loaded.failed);
}

void Service::storage_changed(bool works, Moment now) {
  const Call call(*this);
  parts_->downtime.advance_to(now);
  parts_->commits.set_storage_works(works);
  parts_->downtime.forgive();
  parts_->downtime.follow_storage();
  if (!works) {
    parts_->intake.refuse_all_waiting();
    parts_->owner_acts.refuse_all_waiting();
  }
  deliver_notices(*parts_);
}

void Service::searched(const SearchResult& result, Moment now) {
  const Call call(*this);
  advance_to(*parts_, now);
  parts_->computer_turns.searched(result);
  deliver_notices(*parts_);
}

void Service::flush(Moment now) {
  const Call call(*this);
  advance_to(*parts_, now);
  do {
    update_touched(*parts_);
  } while (parts_->commits.flush());
  parts_->downtime.follow_storage();
}

void Service::read_tournament(TournamentId id, std::function<void(const TournamentReading&)> answer) {
  const Call call(*this);
  parts_->tournament_reads.read(id, std::move(answer));
}

bool Service::is_online(PlayerNumber player) const {
  const PlayerRef present = parts_->players.find(player);
  return present && present->online();
}

std::optional<std::string> Service::address_of(PlayerNumber player) const {
  const PlayerRef present = parts_->players.find(player);
  return present && !present->address.empty() ? std::optional(present->address) : std::nullopt;
}

std::vector<AddressRange> Service::banned_addresses() const {
  const auto& ranges = parts_->banned_addresses.ranges();
  return {ranges.begin(), ranges.end()};
}

std::vector<GameId> Service::live_games(std::size_t limit) {
  return pick_live_games(parts_->rooms, parts_->now.unix_ms, limit);
}

RunningTimes Service::times_of(const StoredPosition& position) {
  const LiveRoom* room = parts_->rooms.find(position.game);
  if (room == nullptr) return {parts_->sleeping_clocks.clock_of(position)};
  const RoomState& state = room->state;
  if (!state.turn() || state.game().moves() != position.moves || state.phase() != position.phase) {
    return {position.clock};
  }
  return {room->clock.describe(parts_->now.instant), parts_->room_broadcaster.deadline_ms(*room)};
}

std::optional<Instant> Service::next_wake() const {
  const auto due = storage_works() ? parts_->timers.next() : std::nullopt;
  return due ? parts_->downtime.when(*due) : std::nullopt;
}

bool Service::has_said_hello(ConnectionId connection) const {
  const auto found = parts_->sessions.find(connection);
  return found != parts_->sessions.end() && (found->second.player || found->second.expelled);
}

bool Service::storage_works() const { return parts_->commits.storage_works(); }

bool Service::is_healthy() const { return storage_works() && !parts_->downtime.storage_is_held_up(); }

bool Service::is_idle() const { return parts_->commits.is_idle(); }

Census Service::census() const {
  constexpr std::size_t expiry_alarm = 1;
  return {.rooms = parts_->rooms.size(),
          .seeks = parts_->seeks.size(),
          .players = parts_->players.size(),
          .timers = parts_->timers.size() - expiry_alarm + parts_->sleeping_clocks.size()};
}

}  // namespace inarow
