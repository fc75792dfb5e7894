#include <CLI/CLI.hpp>
#include <algorithm>
#include <memory>
#include <thread>

#include "cli/admin_token.hpp"
#include "cli/command.hpp"
#include "cli/database_name.hpp"
#include "cli/flags.hpp"
#include "protocol/names.hpp"
#include "server/play/addresses/ip_address.hpp"
#include "server/server.hpp"
#include "server/store/postgres/open.hpp"

namespace inarow::cli {
namespace {

void add_basics(Flags& flags, ServerOptions& options) {
  const auto not_empty = [](const std::string& value) { return !value.empty(); };
  flags.text("--host", options.host, "Address to listen on; 0.0.0.0 lets other devices in", "an address",
             not_empty);
  flags.number<std::uint16_t>("--port", options.port, "Port to listen on; 0 picks a free one", 0, 65535);
  flags.text("--db", options.database, "SQLite file, created if missing, or postgres:// URL",
             "a file name or a URL", not_empty);
  flags.text("--log-level", options.log_level, "debug, info, warn or error", "debug, info, warn or error",
             [](const std::string& level) {
               return level == "debug" || level == "info" || level == "warn" || level == "error";
             });
  flags.text("--web-root", options.net.web_root, "Serve the browser client from this folder", "a folder",
             [](const std::string& path) { return CLI::ExistingDirectory(path).empty(); });
  flags.list("--allow-origin", options.net.allowed_origins, "Another site whose pages may connect",
             "an origin such as https://example.org",
             [](const std::string& origin) { return origin.find("://") != std::string::npos; });
  flags.list("--trusted-proxy", options.net.trusted_proxies, "A proxy whose X-Forwarded-For is believed",
             "an IP address or a CIDR range",
             [](const std::string& range) { return AddressRange::parse(range).has_value(); });
  // One core is left for the thread that plays; each searcher has tables of its own.
  options.search_threads = std::clamp(std::thread::hardware_concurrency(), 2U, 5U) - 1;
  flags.number<std::size_t>("--search-threads", options.search_threads, "Threads for the built-in opponents",
                            1, 256);
}

void add_bus(Flags& flags, cluster::BusOptions& bus) {
  flags.group = "Several machines";
  flags.secret("--bus", "NATS servers, with commas between them, so that every node takes players",
               [&bus](const std::string& urls) {
                 bus.address = cluster::parse_bus_address(urls);
                 if (bus.address) return;
                 throw CLI::ValidationError(
                     "--bus must be URLs such as nats://USER:PASSWORD@HOST:4222 or "
                     "tls://HOST, with any punctuation in a password percent-encoded");
               });
  const auto is_file = [](const std::string& path) { return CLI::ExistingFile(path).empty(); };
  flags.text("--bus-ca", bus.ca_file, "Require TLS on the bus, and trust these certificates", "a file",
             is_file);
  flags.text("--bus-credentials", bus.credentials_file, "A NATS credentials file", "a file", is_file);
}

void check_storage(const ServerOptions& options) {
  check_database_name(options.database, "--db");
  if (options.bus.address && !postgres::is_url(options.database)) {
    throw CLI::ValidationError("--bus needs a database that nodes can share: --db postgres://...");
  }
}

void add_owning(Flags& flags, Policy& play, NetPolicy& net) {
  flags.group = "Owning";
  flags.secret("--admin-token",
               fmt::format("Turn on `inarow admin`; {} characters or more", NetPolicy::min_admin_token_size),
               [&net](const std::string& given) {
                 net.admin_token =
                     checked_admin_token(given, "--admin-token", NetPolicy::min_admin_token_size);
               });
  flags.secret("--join-code", "Let in only the newcomers who have this, or an invitation",
               [&play](const std::string& given) {
                 constexpr std::size_t max_code_points = 64;
                 play.join_code = clean_name(given, max_code_points).value_or("");
                 if (folded(play.join_code).empty())
                   throw CLI::ValidationError("--join-code must " + name_rule(max_code_points));
               });
  flags.days("--keep-games", play.keep_games, "Delete finished games and tournaments after this long");
}

void add_timeouts(Flags& flags, Policy& play, NetPolicy& net) {
  flags.group = "Time-outs";
  flags.seconds("--grace", play.grace, "For an offline player to come back");
  flags.seconds("--first-move-timeout", play.first_move_timeout, "For a paired player's first move");
  flags.seconds("--move-timeout", play.move_timeout, "For a paired player's move, with no clock");
  flags.seconds("--idle-timeout", play.idle_timeout, "For a join or a move in an invited game");
  flags.seconds("--tournament-expiry", play.tournament_expiry,
                "For a tournament to be started, or to go on after a pause");
  flags.seconds("--request-timeout", net.request_timeout, "For a whole HTTP request");
  flags.seconds("--hello-timeout", net.hello_timeout, "For a WebSocket to say hello");
  flags.seconds("--ping-interval", net.ping_interval, "Between the server's pings");
  flags.seconds("--silence-timeout", net.silence_timeout, "For a WebSocket to send anything at all");
  flags.seconds("--close-timeout", net.close_timeout, "For a connection to close before it is cut");
}

void add_limits(Flags& flags, Policy& play, NetPolicy& net) {
  flags.group = "Limits";
  flags.number("--max-message-bytes", net.max_message_bytes, "Size of one message");
  flags.number("--max-output-bytes", net.max_output_bytes, "Unsent output to one connection");
  flags.number("--max-connections", net.max_connections, "WebSockets in all");
  flags.number("--max-connections-per-address", net.max_connections_per_address, "WebSockets an address");
  flags.number("--max-http-connections-per-address", net.max_http_connections_per_address,
               "Other connections an address");
  flags.number("--max-rooms", play.max_rooms, "Games in memory");
  flags.number("--max-games-per-player", play.max_games_per_player, "Unfinished games a player");
  flags.number("--max-watched", play.max_watched, "Games watched a connection");
  flags.number("--max-tournaments", play.max_tournaments, "Unfinished tournaments in all");
  flags.number("--max-tournaments-per-player", play.max_tournaments_per_player,
               "Unfinished tournaments a host");
  flags.rate("--request", play.requests, "Requests a connection");
  flags.rate("--player", play.new_players, "New players an address");
  flags.rate("--game", play.new_games, "New games an address");
  flags.rate("--tournament", play.new_tournaments, "New tournaments an address");
  flags.rate("--wrong-code", play.wrong_codes, "Wrong roster or join codes an address");
  flags.rate("--wrong-token", net.wrong_admin_tokens, "Wrong admin tokens an address");
  flags.rate("--http", net.http_requests, "HTTP requests an address");
  flags.number("--address-share", net.address_share, "Share of a thread for an address, beside others", 1e-6,
               1.0);
}

}  // namespace

Command add_serve(CLI::App& app) {
  const auto options = std::make_shared<ServerOptions>();
  const auto unlimited = std::make_shared<bool>(false);
  CLI::App* command = app.add_subcommand("serve", "Run the server");
  Flags flags(*command);
  add_basics(flags, *options);
  add_bus(flags, options->bus);
  add_owning(flags, options->play, options->net);
  add_timeouts(flags, options->play, options->net);
  add_limits(flags, options->play, options->net);
  flags.finish(command->add_flag("--no-rate-limits", *unlimited, "Lift every limit on rates and by address"));
  flags.finish(command->add_flag_callback(
      "--no-io-uring", [options] { options->net.io_uring = false; },
      "Make a system call for each socket, even where io_uring is allowed"));
  return {command, [options, unlimited] {
            check_storage(*options);
            options->play.rate_limits = options->net.address_limits = !*unlimited;
            options->net.max_waiting_updates =
                2 * (options->play.max_tournaments + options->play.max_watched);
            serve(*options);
            return 0;
          }};
}

}  // namespace inarow::cli
