#include "server/store/postgres/connection.hpp"

#include <fmt/core.h>
#include <libpq-fe.h>
#include <openssl/ssl.h>
#include <poll.h>

#include <algorithm>
#include <sstream>

#include "server/store/database.hpp"

namespace inarow::postgres {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

constexpr int least_server_version = 14;
// schema.cpp raises it.
constexpr std::string_view deposed_state = "IR001";
constexpr milliseconds default_statement_timeout = 5s;
// The server's own time-out should come first, since it also stops the work.
constexpr milliseconds time_for_transit = 500ms;
// For a URL that turns the time-out off.
constexpr milliseconds longest_patience = 24h;

// Every statement here is written for an index. Its plan is made once, perhaps while the tables are empty,
// and must not depend on their size then.
constexpr const char* fixed_settings =
    "SET plan_cache_mode = force_generic_plan; SET jit = off; SET enable_seqscan = off; SET enable_sort = "
    "off;"
    "SET enable_bitmapscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off;"
    "SET max_parallel_workers_per_gather = 0; SET default_transaction_isolation = 'read committed';"
    "SELECT set_config('synchronous_commit', CASE current_setting('synchronous_commit')"
    " WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on' END, false);"
    // These yield to the URL's `options`.
    "SELECT set_config(name, value, false) FROM pg_settings JOIN (VALUES"
    " ('statement_timeout', '5s'), ('idle_in_transaction_session_timeout', '5s'), ('idle_session_timeout', "
    "'0'),"
    " ('tcp_keepalives_idle', '10'), ('tcp_keepalives_interval', '5'), ('tcp_keepalives_count', '3'),"
    " ('tcp_user_timeout', '25000')) AS defaults (name, value) USING (name) WHERE source <> 'client'";

std::string on_one_line(const char* message) {
  std::istringstream words(message);
  std::string line;
  for (std::string word; words >> word;) line += (line.empty() ? "" : " ") + word;
  return line;
}

PGconn* connect_to(const Url& url, const std::string& name) {
  // The URL overrides what comes before it, and not what comes after.
  const std::pair<const char*, const char*> settings[]{{"connect_timeout", "2"},
                                                       {"target_session_attrs", "read-write"},
                                                       {"keepalives_idle", "5"},
                                                       {"keepalives_interval", "2"},
                                                       {"keepalives_count", "3"},
                                                       {"tcp_user_timeout", "10000"},
                                                       {"dbname", url.with_password().c_str()},
                                                       {"client_encoding", "UTF8"},
                                                       {"application_name", name.c_str()},
                                                       {nullptr, nullptr}};
  std::vector<const char*> keywords;
  std::vector<const char*> values;
  for (const auto& [keyword, value] : settings) {
    keywords.push_back(keyword);
    values.push_back(value);
  }
  // Only the blocking call goes on to the next host when one does not answer.
  return PQconnectdbParams(keywords.data(), values.data(), 1);
}

void check_server(const PGconn* handle) {
  if (PQstatus(handle) != CONNECTION_OK) throw Failure(on_one_line(PQerrorMessage(handle)));
  if (const int version = PQserverVersion(handle) / 10'000; version < least_server_version) {
    throw Failure(
        fmt::format("it is PostgreSQL {}, and inarow needs {} or later", version, least_server_version));
  }
  const char* encoding = PQparameterStatus(handle, "server_encoding");
  if (encoding != nullptr && std::string_view(encoding) != "UTF8") {
    throw Failure(fmt::format("its encoding is {}. Create the database with ENCODING 'UTF8'", encoding));
  }
}

// libpq may take only part of a TLS record, and the socket then shows nothing of the rest.
bool has_decrypted_input(PGconn* handle) {
  const auto* tls = static_cast<const SSL*>(PQsslStruct(handle, "OpenSSL"));
  return tls != nullptr && SSL_pending(tls) > 0;
}

bool is_error(const Table& table) { return PQresultStatus(table.handle()) == PGRES_FATAL_ERROR; }

}  // namespace

Connection::Connection(Url url, Options options)
    : url_(std::move(url)), options_(std::move(options)), handle_(nullptr, PQfinish) {}

void Connection::call(const std::function<void()>& work) {
  if (handle_) {
    was_cut_off_ = false;
    try {
      return work();
    } catch (const Failure&) {
      if (!was_cut_off_) throw;
    }
  }
  connect();
  work();
}

void Connection::connect() {
  statements_.clear();
  handle_.reset(connect_to(url_, options_.name));
  try {
    check_server(handle_.get());
    ++generation_;
    set_up_session();
    if (options_.greet) options_.greet();
  } catch (...) {
    handle_.reset();
    throw;
  }
}

void Connection::set_up_session() {
  // libpq would print notices.
  PQsetNoticeProcessor(handle_.get(), [](void* /*context*/, const char* /*notice*/) {}, nullptr);
  if (PQsetnonblocking(handle_.get(), 1) != 0) fail_in_transit();
  patience_ = options_.statement_timeout.value_or(default_statement_timeout) + time_for_transit;
  run_script(fixed_settings);
  if (options_.statement_timeout) return allow(*options_.statement_timeout);
  const milliseconds timeout(
      query("SELECT setting::bigint FROM pg_settings WHERE name = 'statement_timeout'").first().integer(0));
  patience_ = timeout == 0ms ? longest_patience : timeout + time_for_transit;
}

void Connection::allow(milliseconds time) {
  run_script(fmt::format("SET statement_timeout = {0}; SET idle_in_transaction_session_timeout = {0}",
                         time.count()));
  patience_ = time + time_for_transit;
}

void Connection::end_predecessors() {
  if (generation_ == 1) return;
  const char* const sql =
      "SELECT pg_terminate_backend(pid, 500) FROM pg_stat_activity WHERE datname = current_database()"
      " AND application_name = current_setting('application_name') AND pid <> pg_backend_pid()";
  // A second look tells one that ended by itself from one that will not.
  if (query(sql).size() > 0 && query(sql).size() > 0)
    throw Failure("an earlier connection has not ended yet");
}

void Connection::run_script(const std::string& sql) { answer(PQsendQuery(open_handle(), sql.c_str())); }

void Connection::transact(const std::string& begin, const std::function<void()>& work,
                          const std::string& end) {
  run_script(begin);
  try {
    work();
  } catch (...) {
    if (handle_) run_script("ROLLBACK");
    throw;
  }
  run_script(end);
}

Table Connection::execute(const std::string& name, std::span<const Parameter> parameters) {
  std::vector<const char*> values;
  std::vector<int> lengths;
  std::vector<int> formats;
  for (const auto& [value, is_binary] : parameters) {
    values.push_back(value ? value->c_str() : nullptr);
    lengths.push_back(value ? static_cast<int>(value->size()) : 0);
    formats.push_back(is_binary ? 1 : 0);
  }
  return answer(PQsendQueryPrepared(open_handle(), name.c_str(), static_cast<int>(values.size()),
                                    values.data(), lengths.data(), formats.data(), 1));
}

const std::string& Connection::prepared(const char* sql) {
  if (const auto found = statements_.find(sql); found != statements_.end()) return found->second;
  const std::string name = std::to_string(statements_.size());
  prepare(name, sql);
  return statements_[sql] = name;
}

void Connection::prepare(const std::string& name, const char* sql) {
  answer(PQsendPrepare(open_handle(), name.c_str(), sql, 0, nullptr));
}

pg_conn* Connection::open_handle() {
  if (!handle_) throw Failure("the connection to PostgreSQL was lost");
  return handle_.get();
}

Table Connection::answer(int sent) {
  if (sent == 0) fail_in_transit();
  PGconn* handle = handle_.get();
  const Deadline deadline = std::chrono::steady_clock::now() + patience_;
  while (const int unsent = PQflush(handle)) {
    if (unsent < 0) fail_in_transit();
    wait_for(POLLIN | POLLOUT, deadline);
  }
  Table last;
  // Success counts only once the server is ready again, since the commit comes after the rows.
  while (last.handle() == nullptr || !is_error(last)) {
    while (PQisBusy(handle) != 0) wait_for(POLLIN, deadline);
    Table next(PQgetResult(handle));
    if (next.handle() == nullptr) return last;
    last = std::move(next);
  }

  const char* state = PQresultErrorField(last.handle(), PG_DIAG_SQLSTATE);
  // The rest of the message may quote a row.
  const char* message = PQresultErrorField(last.handle(), PG_DIAG_MESSAGE_PRIMARY);
  if (state == nullptr || message == nullptr) fail_in_transit();
  handle_.reset();
  if (state == deposed_state) throw Deposed(message);
  // The server is shutting down, or was told to end this connection.
  was_cut_off_ = std::string_view(state).starts_with("57P");
  throw Failure(on_one_line(message));
}

// A stopped server, or a proxy that has lost its own, acknowledges every packet and never answers.
void Connection::wait_for(short events, Deadline deadline) {
  pollfd socket{.fd = PQsocket(handle_.get()), .events = events};
  if (socket.fd < 0) fail_in_transit();
  const auto left = std::chrono::ceil<milliseconds>(deadline - std::chrono::steady_clock::now());
  if (!has_decrypted_input(handle_.get()) &&
      poll(&socket, 1, static_cast<int>(std::clamp(left, 0ms, longest_patience).count())) == 0) {
    handle_.reset();
    throw Failure(fmt::format("PostgreSQL did not answer in {} ms", patience_.count()));
  }
  if (PQconsumeInput(handle_.get()) == 0) fail_in_transit();
}

void Connection::fail_in_transit() {
  const std::string message = on_one_line(PQerrorMessage(handle_.get()));
  handle_.reset();
  was_cut_off_ = true;
  throw Failure(message);
}

}  // namespace inarow::postgres
