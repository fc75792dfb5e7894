// Opening PostgreSQL: making and changing the schema, the session's settings, and what each mistake says.
#include <doctest/doctest.h>
#include <fmt/core.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <future>

#include "server/store/postgres/open.hpp"
#include "server/store/postgres/set_up.hpp"
#include "tests/store/sample_database.hpp"
#include "tests/store/scratch_postgres.hpp"

namespace inarow::testing {
namespace {

// The line that opening fails with. Every password in these tests has "hush" in it.
std::string refusal_of(const std::string& url) {
  try {
    postgres::open(url, 1);
  } catch (const std::runtime_error& error) {
    const std::string line = error.what();
    CHECK_MESSAGE(line.find('\n') == std::string::npos, line);
    CHECK_MESSAGE(line.find("hush") == std::string::npos, line);
    return line;
  }
  return "it opened";
}

void check_refusal(const std::string& url, std::string_view words) {
  const std::string line = refusal_of(url);
  CHECK_MESSAGE(line.find(words) != std::string::npos, line);
}

// A port on loopback that refuses connections, or takes them and never says a word.
class DeadPort {
 public:
  explicit DeadPort(bool listens) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    REQUIRE(bind(socket_, reinterpret_cast<sockaddr*>(&address), size) == 0);
    REQUIRE(getsockname(socket_, reinterpret_cast<sockaddr*>(&address), &size) == 0);
    if (listens) REQUIRE(listen(socket_, 8) == 0);
    number = ntohs(address.sin_port);
  }
  ~DeadPort() { close(socket_); }

  int number = 0;

 private:
  int socket_ = socket(AF_INET, SOCK_STREAM, 0);
};

void migrate_with(ScratchPostgres& scratch, std::vector<std::string_view> added) {
  added.insert(added.begin(), postgres::migrations().begin(), postgres::migrations().end());
  postgres::Connection connection(postgres::Url(scratch.url()), {"newer"});
  connection.call(
      [&] { connection.transact("BEGIN", [&] { postgres::set_up(connection, added); }, "COMMIT"); });
}

TEST_SUITE("postgres" * doctest::skip(!on_postgres())) {
  TEST_CASE("a URL that libpq would misread is refused without being quoted") {
    for (const char* url :
         {"postgres://ada:hush@[::1/db", "postgres://ada:hush%zz@127.0.0.1/db",
          "postgres://ada:a@hush@127.0.0.1/db", "postgres://ada:1/hush@127.0.0.1/db",
          "postgres://ada:hush/db", "postgres://127.0.0.1?password=hush@hush",
          "postgres://127.0.0.1/db?password=a&hush", "postgres://127.0.0.1/db?hush=1", "password=hush"}) {
      CHECK_THROWS_WITH(postgres::Url{url}, doctest::Contains("the PostgreSQL URL is not valid"));
    }
    check_refusal("postgres://ada:hush@[::1/db", "not valid");
    CHECK(postgres::Url("postgresql://ada:hush%40@a:1,[::1]:2/db?sslpassword=hush").description() ==
          "postgres://ada@a:1,[::1]:2/db");
    CHECK_FALSE(postgres::is_url("postgres.db"));
  }

  TEST_CASE_FIXTURE(ScratchPostgres, "a wrong password, database, encoding or schema gets one clear line") {
    check_refusal(url("password=hush"), "password authentication failed");
    check_refusal(url("dbname=missing"), "database \"missing\" does not exist");
    check_refusal(url("options=-csearch_path%3Dmissing"), "search_path");
    const ScratchPostgres latin("TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'");
    check_refusal(latin.url(), "its encoding is LATIN1");

    run_script("CREATE TABLE players (name text); CREATE SCHEMA own");
    check_refusal(url(), "another program's tables, such as \"players\"");
    CHECK(integer("SELECT count(*) FROM pg_stat_user_tables") == 1);
    CHECK(refusal_of(url("options=-csearch_path%3Down")) == "it opened");
  }

  TEST_CASE_FIXTURE(ScratchPostgres, "a plain user needs only to own the schema, and is told what it lacks") {
    run_script(fmt::format("CREATE ROLE {} LOGIN PASSWORD 'hush'; REVOKE CREATE ON SCHEMA public FROM PUBLIC",
                           name()));
    const std::string theirs = url(fmt::format("user={}&password=hush", name()));
    check_refusal(theirs, "permission denied for schema public");
    postgres::open(url(), 2);
    check_refusal(theirs, "permission denied for table inarow");
    run_script("GRANT SELECT ON ALL TABLES IN SCHEMA public TO " + name());
    check_refusal(theirs, "permission denied to INSERT");

    run_script("CREATE SCHEMA AUTHORIZATION " + name());
    const auto first = postgres::open(theirs, 1);
    const auto leader = first->open_to_lead(first->lease().take().value());
    leader->write({.players = {{{player_id(11), "Ada"}}}}, 1);
    run_script(fmt::format("UPDATE {}.lease SET lease_until = now()", name()));
    CHECK(postgres::open(theirs, 3)->lease().take() == 2);
    CHECK_THROWS_AS(leader->compact(), Deposed);
  }

  TEST_CASE_FIXTURE(ScratchPostgres, "a dead host gets one clear line, or is passed over for the next") {
    const DeadPort closed(false);
    const DeadPort silent(true);
    check_refusal(url(fmt::format("port={}", closed.number)), "Connection refused");
    check_refusal(url(fmt::format("port={}", silent.number)), "timeout expired");
    const std::int64_t port = integer("SELECT inet_server_port()");
    CHECK(refusal_of(url(fmt::format("host=127.0.0.1,127.0.0.1,127.0.0.1&port={},{},{}", closed.number,
                                     silent.number, port))) == "it opened");
    run_script(fmt::format("ALTER DATABASE {} SET default_transaction_read_only = on", name()));
    check_refusal(url(), "read-only");
  }

  TEST_CASE_FIXTURE(ScratchPostgres, "nodes that start at once on an empty database make one cluster") {
    std::vector<std::future<std::string>> starts;
    for (NodeId node = 1; node <= 3; ++node) {
      starts.push_back(std::async(std::launch::async,
                                  [this, node] { return postgres::open(url(), node)->cluster_name(); }));
    }
    std::set<std::string> names;
    for (auto& start : starts) names.insert(start.get());
    REQUIRE(names.size() == 1);
    CHECK(names.begin()->find_first_not_of("0123456789abcdef") == std::string::npos);
    const ScratchPostgres other;
    CHECK_FALSE(names.contains(postgres::open(other.url(), 1)->cluster_name()));
  }

  TEST_CASE_FIXTURE(ScratchPostgres,
                    "a change of schema waits for every older node, and then shuts them out") {
    const auto older = postgres::open(url(), 1);
    const auto leader = older->open_to_lead(older->lease().take().value());
    leader->write({.players = {{{player_id(11), "Ada"}}}}, 1);
    REQUIRE(older->queries().profile(player_id(11), 0).found);
    const std::string_view motto = "ALTER TABLE players ADD COLUMN motto text";

    run_script("UPDATE nodes SET alive_until = 'infinity'");
    CHECK_THROWS_WITH(migrate_with(*this, {motto}), doctest::Contains("an older inarow is still using them"));
    run_script("UPDATE nodes SET alive_until = now()");
    CHECK_THROWS_WITH(migrate_with(*this, {motto, "not SQL"}), doctest::Contains("syntax error"));
    CHECK(integer("SELECT version FROM inarow") == std::ssize(postgres::migrations()));
    REQUIRE(older->queries().profile(player_id(11), 0).found);
    older->lease().check_in(false);

    migrate_with(*this, {motto});
    CHECK(integer("SELECT count(*) FROM players WHERE motto IS NULL") == 3);
    const auto newer = doctest::Contains("from a newer inarow");
    CHECK_THROWS_WITH(older->lease().take(), newer);
    CHECK_THROWS_WITH(older->lease().check_in(true), newer);
    CHECK_THROWS_WITH(older->queries().games({}), newer);
    CHECK_THROWS_WITH(leader->write({.players = {{{player_id(12), "Bo"}}}}, 2), newer);
    check_refusal(url(), "from a newer inarow");
  }

  TEST_CASE_FIXTURE(ScratchPostgres,
                    "commits are durable whatever is set, and only the URL changes a time-out") {
    const auto setting = [&](const std::string& name, const std::string& parameters) {
      postgres::Connection session(postgres::Url(url(parameters)), {"settings"});
      std::string value;
      session.call([&] { value = session.query("SELECT current_setting($1)", name).first().string(0); });
      return value;
    };
    run_script(fmt::format(
        "ALTER DATABASE {0} SET synchronous_commit = off; ALTER DATABASE {0} SET statement_timeout = 0",
        name()));
    CHECK(setting("synchronous_commit", "") == "on");
    CHECK(setting("synchronous_commit", "options=-csynchronous_commit%3Dlocal") == "on");
    CHECK(setting("synchronous_commit", "options=-csynchronous_commit%3Dremote_apply") == "remote_apply");
    CHECK(setting("statement_timeout", "") == "5s");
    CHECK(setting("idle_in_transaction_session_timeout", "") == "5s");
    CHECK(setting("statement_timeout", "options=-cstatement_timeout%3D9s") == "9s");
  }
}

}  // namespace

}  // namespace inarow::testing
