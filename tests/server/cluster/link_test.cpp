// The two ends of one link, with the bus between them in the test's hands.
#include <doctest/doctest.h>

#include "server/cluster/follower.hpp"
#include "server/cluster/remote_nodes.hpp"

namespace inarow::cluster {
namespace {

struct Link : Bus, Sink, Opponents {
  static constexpr LinkId id{.follower = 1, .number = 1, .leader = 2, .epoch = 3};

  void publish(std::optional<NodeId> /*to*/, std::string message) override {
    bytes_published += message.size();
    pieces.push_back(std::get<Piece>(decode(message)));
  }
  [[nodiscard]] std::size_t max_message_bytes() const override { return 4096; }
  void send(ConnectionId connection, std::string_view text) override { heard[connection].emplace_back(text); }
  void send_update(ConnectionId connection, const Update& update) override { send(connection, *update.text); }
  void expel(ConnectionId /*connection*/, Expulsion /*cause*/) override {}
  void resume(ConnectionId /*connection*/) override {}
  void think(SearchJob job) override { jobs.push_back(std::move(job)); }

  void deliver() {
    for (const Piece& piece : pieces) follower.hear(piece, {});
  }

  std::vector<Piece> pieces;
  std::size_t bytes_published = 0;
  std::map<ConnectionId, std::vector<std::string>> heard;
  std::vector<SearchJob> jobs;
  Follower follower{*this, id, *this, *this, {}};
  // Nothing here goes towards the leader, so any `Play` will do.
  std::shared_ptr<RemoteNode> remote =
      std::make_shared<RemoteNode>(*this, id, first_remote_connection, follower, nullptr, Instant());
};

TEST_CASE_FIXTURE(Link, "a broadcast crosses the bus once, in pieces that fit") {
  const std::string text(10'000, 'a');
  const Update update{TournamentNumber{1}, std::make_shared<const std::string>(10'000, 'b')};
  for (ConnectionId own = 1; own <= 100; ++own) remote->send(first_remote_connection + own, text);
  for (ConnectionId own = 1; own <= 100; ++own) remote->send_update(first_remote_connection + own, update);
  remote->channel().flush({});
  CHECK(bytes_published < 22'000);
  REQUIRE(pieces.size() == 6);

  SUBCASE("and reaches everyone") {
    deliver();
    CHECK_FALSE(follower.channel().fault());
    for (ConnectionId own = 1; own <= 100; ++own) CHECK(heard[own] == std::vector{text, *update.text});
  }
  SUBCASE("but nobody after a gap, even if the piece comes late") {
    std::swap(pieces[2], pieces[3]);
    deliver();
    CHECK(follower.channel().fault() == "the bus lost a message");
    CHECK(heard.empty());
  }
  SUBCASE("but nobody if it is from another epoch") {
    for (Piece& piece : pieces) --piece.link.epoch;
    deliver();
    CHECK_FALSE(follower.channel().has_heard());
  }
}

TEST_CASE_FIXTURE(Link, "a link is opened once, and an earlier one never again") {
  RemoteNodes nodes(id.epoch, *this, *this);
  const auto second = nodes.admit({.follower = 1, .number = 2});
  CHECK(is_remote(second.value()));
  CHECK_FALSE(nodes.admit({.follower = 1, .number = 2}));
  CHECK_FALSE(nodes.admit({.follower = 1, .number = 1}));
  CHECK(nodes.admit({.follower = 7, .number = 1}).value() != second);
}

TEST_CASE_FIXTURE(Link, "nodes take searches in turn, and a lost node's too, for the leader that asked") {
  RemoteNodes nodes(id.epoch, *this, *this);
  nodes.links()[first_remote_connection] = remote;
  for (const std::uint64_t ticket : {1, 2}) {
    nodes.think({.ticket = ticket, .rules = {.size = 15, .k = 5}, .level = Level::hard});
  }
  REQUIRE(jobs.size() == 1);
  remote->channel().flush({});
  deliver();
  REQUIRE(jobs.size() == 2);

  const SearchResult result{.ticket = jobs.back().ticket};
  CHECK(nodes.claim(result).value().ticket == 1);
  CHECK_FALSE(RemoteNodes(id.epoch + 1, *this, *this).claim(result));
  CHECK_FALSE(RemoteNodes(id.epoch - 1, *this, *this).claim(result));

  nodes.remove(*remote);
  REQUIRE(jobs.size() == 3);
  CHECK(jobs.back().ticket == result.ticket);
}

}  // namespace
}  // namespace inarow::cluster
