#include "server/cluster/node.hpp"

#include <spdlog/spdlog.h>

#include <utility>

namespace inarow::cluster {
namespace {

// So that the others get their chance, and the log is not flooded.
constexpr std::chrono::seconds rest_after_failed_recovery(1);
constexpr std::chrono::minutes between_complaints(1);

}  // namespace

// What the network calls

void Node::connect(ConnectionId connection, const IpAddress& address) {
  callers_.connect(connection, address, ports_.clock().instant);
}

bool Node::receive(ConnectionId connection, std::string_view text, Moment now) {
  return callers_.receive(connection, text, now);
}

bool Node::has_said_hello(ConnectionId connection) const { return callers_.has_said_hello(connection); }

void Node::ask(Question question, Answer<Findings> answer) {
  const Moment now = ports_.clock();
  rightful_leader(now);
  callers_.ask(std::move(question), std::move(answer), now.instant);
}

void Node::flush(Moment now) {
  bus_watch_.advance(now.instant);
  if (Leader* leader = rightful_leader(now)) {
    leader->set_has_bus(bus_watch_.has_bus());
    leader->flush(now);
  }
  if (follower_) {
    follower_->flush(now);
    if (const auto fault = follower_->channel().fault()) stop_following(*fault);
  }
  callers_.end_long_waits(now.instant);
  advance_leadership(now);
}

std::optional<Instant> Node::next_wake() const {
  if (leader_) return leader_->next_wake();
  return follower_ ? follower_->next_wake() : std::nullopt;
}

Health Node::health() const {
  if (!leadership_.database_answers()) return Health::failing;
  const bool has_lapsed = leader_ && !leadership_.held(ports_.clock().real());
  if (callers_.play() == nullptr || has_lapsed || stage_ != Stage::serving) return Health::standing_by;
  const Health health = callers_.play()->health();
  const bool lacks_bus = ports_.bus != nullptr && !bus_watch_.has_bus();
  return health == Health::ready && lacks_bus ? Health::standing_by : health;
}

Census Node::census() const { return leader_ ? leader_->census() : Census{.leads = false}; }

void Node::drain() {
  if (stage_ != Stage::serving) return;
  stage_ = Stage::draining;
  if (leader_) leader_->drain();
  if (follower_) follower_->drain();
}

void Node::stop() {
  stage_ = Stage::stopped;
  if (leader_) end_term();
  if (follower_) stop_following("this node is stopping");
  advance_leadership(ports_.clock());
}

bool Node::is_idle() const {
  return stage_ == Stage::stopped ? leadership_.is_idle() : !leader_ || leader_->is_idle();
}

void Node::searched(const SearchResult& result) {
  if (Leader* leader = rightful_leader(ports_.clock())) leader->searched(result);
  if (callers_.play() != nullptr && follower_) follower_->searched(result);
}

// The bus

void Node::hear(std::string_view message) {
  const Moment now = ports_.clock();
  try {
    std::visit([&](const auto& content) { hear(content, now); }, decode(message));
  } catch (const Unreadable& error) {
    if (now.instant < next_complaint_) return;
    next_complaint_ = now.instant + between_complaints;
    spdlog::error("a message on the bus was ignored: {}", error.what());
  }
}

void Node::hear(const Echo& /*echo*/, Moment now) { bus_watch_.hear_echo(now.instant); }

// A stale one does little harm: its link never opens, and the next leader's epoch is higher.
void Node::hear(const Announcement& announcement, Moment now) {
  if (stage_ != Stage::serving || announcement.leader == ports_.self || leadership_.held(now.real())) return;
  if (follower_ && announcement.epoch <= follower_->channel().link().epoch) return;
  rightful_leader(now);
  if (follower_) stop_following("there is a new one");
  const LinkId link{ports_.self, ++last_link_, announcement.leader, announcement.epoch};
  follower_.emplace(*ports_.bus, link, ports_.sink, ports_.opponents, now.instant);
}

void Node::hear(const Piece& piece, Moment now) {
  if (Leader* leader = rightful_leader(now)) return leader->hear(piece, now);
  if (!follower_) return;
  follower_->hear(piece, now.instant);
  if (const auto fault = follower_->channel().fault()) return stop_following(*fault);
  if (callers_.play() != nullptr || !follower_->channel().has_heard()) return;
  const LinkId& link = follower_->channel().link();
  spdlog::info("following node {:x} in epoch {}", link.leader, link.epoch);
  callers_.attach(*follower_, now);
}

void Node::stop_following(std::string_view why) {
  if (callers_.play() != nullptr) spdlog::info("no longer following the leader: {}", why);
  follower_->stop();
  callers_.detach();
  follower_.reset();
}

// Terms

void Node::advance_leadership(Moment now) {
  if (stage_ == Stage::stopped) leadership_.resign(now.real());
  const bool is_free = stage_ == Stage::serving && !term_epoch_;
  leadership_.advance({.wants_lease = is_free && callers_.play() == nullptr,
                       .has_bus = bus_watch_.has_bus(),
                       .needs_bus = ports_.bus != nullptr},
                      now.real());
  if (const auto epoch = leadership_.held(now.real()); epoch && is_free) begin_term(*epoch);
}

void Node::begin_term(Epoch epoch) {
  if (follower_) stop_following("this node has taken the lease");
  term_epoch_ = epoch;
  const auto open = [this, epoch, listener = listener_for(++terms_)] {
    opening_ = ports_.open_store(epoch, listener);
  };
  ports_.for_store(open, [this](const Failure& failure) {
    if (!failure) return lead(std::exchange(opening_, {}));
    spdlog::error("this node could not take over: {}", *failure);
    leadership_.resign(ports_.clock().real(), rest_after_failed_recovery);
    term_epoch_.reset();
  });
}

// A store may still report after its term.
StoreListener Node::listener_for(std::uint64_t term) {
  const auto leader_of_term = [this, term] {
    return term == terms_ ? rightful_leader(ports_.clock()) : nullptr;
  };
  return {.committed =
              [=, this](const Loaded& loaded) {
                if (Leader* leader = leader_of_term()) leader->service().committed(loaded, ports_.clock());
              },
          .storage_changed =
              [=, this](bool works) {
                if (Leader* leader = leader_of_term())
                  leader->service().storage_changed(works, ports_.clock());
              },
          .deposed =
              [=, this] {
                if (leader_of_term() == nullptr) return;
                spdlog::error("the database refused a write, since this node is no longer the leader");
                end_term();
              }};
}

void Node::lead(OpenedStore opened) {
  const std::size_t games = opened.recovered.unfinished.games.size();
  leader_ = std::make_unique<Leader>(policy_, ports_, term_epoch_.value(), std::move(opened));
  const Moment now = ports_.clock();
  if (stage_ != Stage::serving || leadership_.held(now.real()) != term_epoch_) return end_term();
  spdlog::info("leading in epoch {}, with {} paired or tournament games under way", *term_epoch_, games);
  callers_.attach(*leader_, now);
}

Leader* Node::rightful_leader(Moment now) {
  leadership_.note_lapse(now.real());
  if (leader_ && leadership_.held(now.real()) != term_epoch_) end_term();
  return leader_.get();
}

// All of `play` is thrown away, with whatever it had not yet told.
void Node::end_term() {
  spdlog::info("no longer leading");
  former_leader_ = std::move(leader_);
  former_leader_->stop();
  if (!follower_) callers_.detach();
  leadership_.resign(ports_.clock().real());
  ports_.for_store([leader = former_leader_.get()] { leader->close_store(); },
                   [this](const Failure& /*failure*/) {
                     former_leader_.reset();
                     term_epoch_.reset();
                   });
}

}  // namespace inarow::cluster
