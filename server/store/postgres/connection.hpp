// One connection to PostgreSQL, which never waits for ever and is made again after a failure.
#pragma once

#include <array>
#include <chrono>
#include <functional>
#include <span>
#include <stdexcept>
#include <unordered_map>

#include "server/store/postgres/parameters.hpp"
#include "server/store/postgres/result.hpp"
#include "server/store/postgres/url.hpp"

struct pg_conn;

namespace inarow::postgres {

// One line, which never holds the password.
struct Failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// For one thread at a time. Every failure closes it, which also rolls back. The fence's error is `Deposed`.
class Connection {
 public:
  struct Options {
    // Its application_name, by which others find it to end it.
    std::string name;
    // If unset, the URL's or a default.
    std::optional<std::chrono::milliseconds> statement_timeout;
    // Runs on each new connection, which is closed if it throws.
    std::function<void()> greet;
  };

  Connection(Url url, Options options);

  // Connects if need be, and runs `work`. That must be safe to repeat: if a connection from an earlier call
  // turns out to have been closed meanwhile, it runs again on a new one.
  void call(const std::function<void()>& work);

  // The rest are for inside `call`.

  // `sql` must live as long as the program: its address finds the prepared statement.
  template <class... Value>
  Table query(const char* sql, const Value&... values) {
    const std::array<Parameter, sizeof...(Value)> parameters{Parameter(values)...};
    return execute(prepared(sql), parameters);
  }

  // For SQL that is made up as the program runs, which takes a round trip more each time.
  template <class... Value>
  Table query_once(const std::string& sql, const Value&... values) {
    const std::array<Parameter, sizeof...(Value)> parameters{Parameter(values)...};
    prepare("", sql.c_str());
    return execute("", parameters);
  }

  // Any number of statements, in one round trip.
  void run_script(const std::string& sql);
  // `begin` and `end` are scripts, and `work` may still change `end`. It rolls back if `work` throws.
  void transact(const std::string& begin, const std::function<void()>& work, const std::string& end);
  // Lets statements, and the gaps between those of a transaction, take this long from now on.
  void allow(std::chrono::milliseconds time);
  // Waits until the server has ended the earlier connections of this name, so that nothing sent on them can
  // still land.
  void end_predecessors();

  // Rises with each new connection, which may be to another server.
  [[nodiscard]] std::int64_t generation() const { return generation_; }

 private:
  using Deadline = std::chrono::steady_clock::time_point;

  void connect();
  void set_up_session();
  void prepare(const std::string& name, const char* sql);
  Table execute(const std::string& name, std::span<const Parameter> parameters);
  const std::string& prepared(const char* sql);
  pg_conn* open_handle();
  // `sent` is what libpq's function for sending returned.
  Table answer(int sent);
  void wait_for(short events, Deadline deadline);
  [[noreturn]] void fail_in_transit();

  Url url_;
  Options options_;
  std::unique_ptr<pg_conn, void (*)(pg_conn*)> handle_;
  std::unordered_map<const char*, std::string> statements_;
  std::chrono::milliseconds patience_{};
  std::int64_t generation_ = 0;
  bool was_cut_off_ = false;  // whether the last failure was the other end's closing
};

}  // namespace inarow::postgres
