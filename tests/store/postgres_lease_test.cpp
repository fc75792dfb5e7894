// The lease and the fence on PostgreSQL: who leads, and that nobody else's write lands.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <future>

#include "server/store/postgres/open.hpp"
#include "tests/store/sample_database.hpp"
#include "tests/store/scratch_postgres.hpp"

namespace inarow::testing {
namespace {

Batch creation_of(std::int64_t game) {
  Batch batch;
  batch.players.push_back({{player_id(11), fmt::format("Ada {}", game)}});
  batch.players.push_back({{player_id(12), "Bo"}});
  batch.add({GameNumber{game}, 0,
             event::Created{.id = game_id(game), .seats = {PlayerNumber{11}, PlayerNumber{12}}}});
  batch.add({GameNumber{game}, 1, event::Ended{Result::x, Reason::resign}});
  return batch;
}

Batch with_erasure(Batch batch) {
  batch.names.push_back({PlayerNumber{13}, "Erased player", "Cy"});
  return batch;
}

struct TwoNodes : ScratchPostgres {
  // The first takes the lease, and keeps it however slow the test is.
  std::unique_ptr<Database> lead() {
    auto leader = first->open_to_lead(first->lease().take().value());
    hold_lease();
    return leader;
  }

  void hold_lease() { run_script("UPDATE lease SET lease_until = 'infinity'"); }
  void let_lease_lapse() { run_script("UPDATE lease SET lease_until = now()"); }
  // It changes with every write to the row.
  std::int64_t lease_version() { return integer("SELECT xmin::text::bigint FROM lease"); }

  // Changes with every write to what `creation_of` makes.
  std::int64_t contents() {
    return integer(
        "SELECT hashtext(concat((SELECT array_agg(g) FROM games g), (SELECT array_agg(j) FROM journal j),"
        " (SELECT array_agg(p) FROM players p), (SELECT c FROM counters c)))");
  }

  void wait_for_a_blocked_node() {
    wait_until([&] { return integer("SELECT count(*) FROM pg_locks WHERE NOT granted") > 0; });
  }

  // Until `let_commits_go`, a commit that changes the lease's row hangs past the server's own time-outs.
  void stall_commits() {
    run_script(
        "CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS"
        " 'BEGIN PERFORM pg_advisory_xact_lock(7); RETURN NULL; END';"
        "CREATE CONSTRAINT TRIGGER stall AFTER UPDATE ON lease INITIALLY DEFERRED"
        " FOR EACH ROW EXECUTE FUNCTION stall(); SELECT pg_advisory_lock(7)");
  }
  void let_commits_go() { run_script("SELECT pg_advisory_unlock(7)"); }

  std::unique_ptr<SharedDatabase> first = postgres::open(url(), 1);
  std::unique_ptr<SharedDatabase> second = postgres::open(url(), 2);
};

TEST_SUITE("postgres" * doctest::skip(!on_postgres())) {
  TEST_CASE_FIXTURE(TwoNodes, "the lease has one holder, until it is given up or lapses") {
    lead()->write(creation_of(1), 1);
    const std::int64_t version = lease_version();
    CHECK_FALSE(second->lease().take());
    CHECK_FALSE(first->lease().take());
    CHECK_FALSE(second->lease().renew(1));
    CHECK_FALSE(first->lease().renew(2));
    second->lease().give_up(1);
    first->lease().give_up(2);
    CHECK(lease_version() == version);

    CHECK(first->lease().renew(1));
    CHECK(integer("SELECT lease_until <= now() + interval '3 s' FROM lease") == 1);
    first->lease().give_up(1);
    CHECK_FALSE(first->lease().renew(1));
    CHECK(second->lease().take() == 2);
    CHECK(integer("SELECT last_batch FROM lease") == 0);

    wait_until([&] { return first->lease().take() == 3; });
    CHECK_FALSE(second->lease().renew(2));
  }

  TEST_CASE_FIXTURE(TwoNodes, "of two nodes that take a free lease at once, one gets it") {
    run_script("BEGIN; SELECT FROM lease FOR UPDATE");
    auto one = std::async(std::launch::async, [&] { return first->lease().take(); });
    auto other = std::async(std::launch::async, [&] { return second->lease().take(); });
    wait_until([&] { return integer("SELECT count(*) FROM pg_locks WHERE NOT granted") == 2; });
    run_script("COMMIT");
    CHECK(one.get().value_or(0) + other.get().value_or(0) == 1);
  }

  TEST_CASE_FIXTURE(TwoNodes, "a takeover ends a stalled connection that holds the row's lock") {
    lead();
    let_lease_lapse();
    std::string name;
    SUBCASE("the old holder's") { name = "inarow 1 writer 1"; }
    SUBCASE("another standby's") { name = "inarow 3 lease"; }
    postgres::Connection stalled(postgres::Url(url()), {name, std::chrono::minutes(1)});
    stalled.call([&] { stalled.run_script("BEGIN; UPDATE lease SET last_batch = 9"); });
    wait_until([&] {
      try {
        return second->lease().take() == 2;
      } catch (const postgres::Failure&) {
        REQUIRE(name.ends_with("lease"));  // which is given a lease's length to finish
        return false;
      }
    });
    CHECK_THROWS_AS(stalled.run_script("COMMIT"), postgres::Failure);
  }

  TEST_CASE_FIXTURE(TwoNodes,
                    "a take that gets no answer gives up, and the next need not wait for it to lapse") {
    stall_commits();
    CHECK_THROWS_WITH(first->lease().take(), "PostgreSQL did not answer in 1500 ms");
    let_commits_go();
    wait_until([&] { return integer("SELECT epoch FROM lease") == 1; });
    hold_lease();
    CHECK_FALSE(second->lease().take());
    const auto epoch = first->lease().take();
    REQUIRE(epoch);
    CHECK(first->lease().renew(*epoch));
    CHECK_FALSE(first->lease().take());
  }

  TEST_CASE_FIXTURE(TwoNodes, "a node learns whether another living one has the bus") {
    CHECK_FALSE(first->lease().check_in(true));
    CHECK(second->lease().check_in(false));
    CHECK_FALSE(first->lease().check_in(true));
    run_script("UPDATE nodes SET alive_until = now()");
    CHECK_FALSE(second->lease().check_in(false));
  }

  TEST_CASE_FIXTURE(TwoNodes, "no kind of write passes the fence") {
    const std::map<std::string, std::function<void(Database&)>> writes{
        {"a batch", [](Database& leader) { leader.write(creation_of(2), 2); }},
        {"an erasure", [](Database& leader) { leader.write(with_erasure(creation_of(2)), 2); }},
        {"a compaction", [](Database& leader) { leader.compact(); }},
        {"a deletion", [](Database& leader) { leader.delete_old({10, 20}); }},
        {"a recovery", [](Database& leader) { leader.recover(); }},
        {"an idle page", [](Database& leader) { leader.load({.idle_before_unix_ms = 1}); }}};
    for (const std::string change : {"epoch = epoch + 1", "holder = 2", "holder = NULL", "last_batch = 0"}) {
      for (const bool is_under_way : {false, true}) {
        for (const auto& write : writes) {
          INFO(write.first, " after ", change, ", under way: ", is_under_way);
          run_script("UPDATE lease SET lease_until = now(); DELETE FROM journal");
          const auto leader = lead();
          leader->write(creation_of(1), 1);
          const std::int64_t before = contents();

          // One that is under way has checked the fence already, and waits for the journal.
          run_script("BEGIN; LOCK journal IN EXCLUSIVE MODE");
          auto attempt = std::async(is_under_way ? std::launch::async : std::launch::deferred,
                                    [&] { write.second(*leader); });
          if (is_under_way) wait_for_a_blocked_node();
          run_script("UPDATE lease SET " + change + "; COMMIT");
          CHECK_THROWS_AS(attempt.get(), Deposed);
          CHECK(contents() == before);
        }
      }
    }
  }

  TEST_CASE_FIXTURE(TwoNodes,
                    "the next leader has all that the last committed, and the last can do nothing") {
    const auto old = lead();
    old->write(creation_of(1), 1);
    CHECK(second->queries().games({.limit = 9}).games.size() == 1);
    let_lease_lapse();
    const auto next = second->open_to_lead(second->lease().take().value());
    CHECK(next->recover().last_game == GameNumber{1});
    next->write(creation_of(2), 1);

    CHECK_THROWS_AS(old->load({.games = {game_id(1)}}), Deposed);
    CHECK_THROWS_AS(old->write(creation_of(1), 1), Deposed);
    CHECK_THROWS_AS(old->write(creation_of(3), 2), Deposed);
    CHECK(all_pages(*old, {}) == Numbers{2, 1});
    CHECK(all_pages(*next, {}) == Numbers{2, 1});
  }

  TEST_CASE_FIXTURE(TwoNodes, "a slow write does not hold up a renewal") {
    const auto leader = lead();
    run_script("BEGIN; LOCK journal IN EXCLUSIVE MODE");
    auto writing = std::async(std::launch::async, [&] { leader->write(creation_of(1), 1); });
    wait_for_a_blocked_node();
    CHECK(first->lease().renew(1));
    run_script("COMMIT");
    writing.get();
    CHECK(all_pages(*leader, {}) == Numbers{1});
  }

  TEST_CASE_FIXTURE(TwoNodes, "a batch that got no answer lands once, and its retry is a write") {
    first = postgres::open(url("options=-cstatement_timeout%3D1s"), 1);
    const auto leader = lead();
    for (const bool erases : {false, true}) {
      for (const bool lands : {false, true}) {
        INFO("erases: ", erases, ", lands: ", lands);
        const std::int64_t number = integer("SELECT last_batch + 1 FROM lease");
        const Batch batch = erases ? with_erasure(creation_of(number)) : creation_of(number);
        stall_commits();
        CHECK_THROWS_WITH(leader->write(batch, number), "PostgreSQL did not answer in 1500 ms");
        if (lands) {
          let_commits_go();
          wait_until([&] { return integer("SELECT last_batch FROM lease") == number; });
        } else {
          // The leader's next connection ends the one that is stuck.
          leader->load({.games = {game_id(1)}});
          let_commits_go();
        }
        run_script("DROP FUNCTION stall CASCADE");
        CHECK(integer("SELECT last_batch FROM lease") == (lands ? number : number - 1));
        const std::int64_t version = lease_version();
        leader->write(batch, number);
        CHECK(lease_version() != version);
        CHECK(integer("SELECT count(*) FROM journal") == number);
      }
    }
    CHECK(leader->profile(player_id(11), 0).results.won == 4);
  }

  TEST_CASE_FIXTURE(TwoNodes, "a compaction that landed without an answer is not made twice") {
    first = postgres::open(url("options=-cstatement_timeout%3D1s"), 1);
    const auto leader = lead();
    leader->write(creation_of(1), 1);
    stall_commits();
    CHECK_THROWS_AS(leader->compact(), postgres::Failure);
    let_commits_go();
    wait_until([&] { return integer("SELECT count(*) FROM games") == 1; });
    leader->compact();
    CHECK(leader->load({.games = {game_id(1)}}).games.at(GameNumber{1}).size() == 2);
    CHECK(leader->profile(player_id(11), 0).results.won == 1);
  }

  TEST_CASE_FIXTURE(TwoNodes,
                    "a database that has lost a commit deposes its leader for good, and readers forget it") {
    const auto leader = lead();
    leader->write(creation_of(1), 1);
    leader->write(creation_of(2), 2);
    CHECK(all_pages(*leader, {}) == Numbers{2, 1});
    run_script("DELETE FROM journal WHERE place = 2; UPDATE lease SET last_batch = 1");
    end_connections_of_nodes();
    SUBCASE("the next batch") { CHECK_THROWS_AS(leader->write(creation_of(3), 3), Deposed); }
    SUBCASE("the same batch") { CHECK_THROWS_AS(leader->write(creation_of(2), 2), Deposed); }
    SUBCASE("a load") { CHECK_THROWS_AS(leader->load({.games = {game_id(2)}}), Deposed); }
    SUBCASE("an idle compaction") { CHECK_THROWS_AS(leader->compact(), Deposed); }
    CHECK(all_pages(*leader, {}) == Numbers{1});
    run_script("UPDATE lease SET last_batch = 2");
    CHECK_THROWS_AS(leader->compact(), Deposed);
  }

  TEST_CASE_FIXTURE(TwoNodes, "connections that were closed while idle are made again, and nothing fails") {
    const auto leader = lead();
    for (int number = 1; number <= 3; ++number) {
      leader->write(creation_of(number), number);
      CHECK(first->lease().renew(1));
      CHECK(leader->profile(player_id(11), 0).results.won == number);
      end_connections_of_nodes();
      CHECK(leader->load({.games = {game_id(number)}}).games.size() == 1);
      end_connections_of_nodes();
    }
  }
}

}  // namespace

}  // namespace inarow::testing
