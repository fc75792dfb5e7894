#include "tests/store/scratch_postgres.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <random>
#include <thread>

#include "tests/store/backend.hpp"

namespace inarow::testing {
namespace {

using namespace std::chrono_literals;

std::string server_url() {
  const char* url = std::getenv("INAROW_TEST_POSTGRES");
  return url == nullptr ? "" : url;
}

void run_on_server(const std::string& sql) {
  postgres::Connection connection(postgres::Url(server_url()), {"test", 60s});
  connection.call([&] { connection.run_script(sql); });
}

}  // namespace

bool on_postgres() { return !server_url().empty(); }

void wait_until(const std::function<bool()>& is_true) {
  const auto deadline = std::chrono::steady_clock::now() + 30s;
  while (!is_true()) {
    if (std::chrono::steady_clock::now() > deadline)
      throw std::runtime_error("what the test waited for never came");
    std::this_thread::sleep_for(2ms);
  }
}

ScratchPostgres::ScratchPostgres(const std::string& options)
    : name_(fmt::format("scratch_{:08x}", std::random_device()())),
      connection_(postgres::Url(url()), {"test", 60s}) {
  run_on_server(fmt::format("CREATE DATABASE {} {}", name_, options));
}

ScratchPostgres::~ScratchPostgres() { run_on_server(fmt::format("DROP DATABASE {} WITH (FORCE)", name_)); }

std::string ScratchPostgres::url(const std::string& parameters) const {
  const std::string server = server_url();
  return fmt::format("{}{}dbname={}{}{}", server, server.find('?') == std::string::npos ? '?' : '&', name_,
                     parameters.empty() ? "" : "&", parameters);
}

void ScratchPostgres::run_script(const std::string& sql) {
  connection_.call([&] { connection_.run_script(sql); });
}

std::int64_t ScratchPostgres::integer(const char* sql) {
  std::int64_t value = 0;
  connection_.call([&] { value = connection_.query(sql).first().integer(0); });
  return value;
}

void ScratchPostgres::end_connections_of_nodes() {
  wait_until([&] {
    return integer(
               "SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity"
               " WHERE datname = current_database() AND application_name LIKE 'inarow %'") == 0;
  });
}

}  // namespace inarow::testing
