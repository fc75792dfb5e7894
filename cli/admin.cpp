#include "protocol/admin.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cstdlib>
#include <memory>

#include "cli/admin_token.hpp"
#include "cli/command.hpp"
#include "cli/http_post.hpp"
#include "protocol/json/json_value.hpp"
#include "protocol/message_reader.hpp"
#include "protocol/records/encoding.hpp"
#include "server/play/addresses/ip_address.hpp"

namespace inarow::cli {
namespace {

using admin::Act;

struct AdminOptions {
  std::string url = "http://127.0.0.1:8080";
  bool json = false;
  Act act = Act::find;
  std::string subject;
  std::string name;
};

std::string token_from_environment() {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): there is one thread.
  const char* token = std::getenv("INAROW_ADMIN_TOKEN");
  if (token == nullptr || *token == 0)
    throw CLI::ValidationError("set INAROW_ADMIN_TOKEN to the server's --admin-token");
  // The server judges its length, along with the rest of it.
  return checked_admin_token(token, "INAROW_ADMIN_TOKEN", 1);
}

// Also one with a bad length, so that the error is about that and not about a player.
bool looks_like_addresses(std::string_view text) {
  return parse_address(text.substr(0, text.find('/'))).has_value();
}

admin::Request request_for(const AdminOptions& options) {
  const std::string& subject = options.subject;
  const std::string id = subject.find("://") == std::string::npos ? subject : bots::id_in(subject);
  switch (options.act) {
    case Act::bans: return {};
    case Act::find: return {.text = id};
    case Act::end: return {.tournament = id};
    case Act::rename: return {.player = id, .name = options.name};
    case Act::ban:
    case Act::unban:
      if (looks_like_addresses(subject)) return {.addresses = subject};
      break;
    default: break;
  }
  return {.player = id};
}

std::runtime_error error_in(const HttpAnswer& answer) {
  JsonValue body;
  const JsonValue* message = parse_json_object(answer.body, body) ? nullptr : body.member("message");
  if (message != nullptr)
    return std::runtime_error(fmt::format("{} (HTTP {})", message->text, answer.status));
  return std::runtime_error(fmt::format("HTTP {} is no inarow server's answer. Check --url", answer.status));
}

// The name comes last and in quotes, so that none can pass for one of the notes.
std::string line_for(const admin::Player& player) {
  std::string notes = player.bot ? "bot" : "person";
  if (player.online) notes += ", online";
  if (player.address) notes += ", from " + *player.address;
  if (player.name_locked) notes += ", name locked";
  if (player.banned) notes += ", banned";
  if (player.erased) notes += ", erased";
  return fmt::format("{}  ({})  {}", to_string(player.id), notes, to_json(player.name));
}

void print(Act act, const admin::Answer& answer) {
  for (const admin::Player& player : answer.players) fmt::print("{}\n", line_for(player));
  if (answer.more) fmt::print("There are more. Narrow it down with `find`.\n");
  for (const std::string& range : answer.addresses)
    fmt::print("{}  ({})\n", range, act == Act::unban ? "unbanned" : "banned");
  if (answer.tournament) fmt::print("{}  (finished)\n", to_string(*answer.tournament));
  if (act == Act::bans && answer.players.empty() && answer.addresses.empty())
    fmt::print("Nobody is banned.\n");
}

int run_admin(const AdminOptions& options) {
  const auto server = bots::parse_address(options.url);
  if (!server) throw CLI::ValidationError("--url must be like http://HOST:PORT or https://HOST/PATH");
  const HttpAnswer answer =
      post_json(*server, fmt::format("/api/admin/{}", name_of(options.act)), token_from_environment(),
                records::valid_utf8(to_json(request_for(options))));
  if (answer.status != 200) throw error_in(answer);
  const admin::Answer decoded = message::decode_admin_answer(answer.body);
  if (options.json) {
    fmt::print("{}\n", answer.body);
  } else if (options.act == Act::find && decoded.players.empty()) {
    throw std::runtime_error("no player has that id, or that in their name");
  } else {
    print(options.act, decoded);
  }
  return 0;
}

}  // namespace

Command add_admin(CLI::App& app) {
  const auto options = std::make_shared<AdminOptions>();
  CLI::App* flags = app.add_subcommand("admin", "Find, rename, ban or erase players on a running server");
  flags->add_option("--url", options->url, "The server's page")->capture_default_str();
  flags->add_flag("--json", options->json, "Print the server's answer as it came");
  flags->require_subcommand(1)->footer("The token comes from INAROW_ADMIN_TOKEN.");

  const auto add_act = [&](Act act, const std::string& help, const std::string& subject = "",
                           const std::string& subject_help = "") {
    CLI::App* command = flags->add_subcommand(std::string(name_of(act)), help)->fallthrough();
    if (!subject.empty()) command->add_option(subject, options->subject, subject_help)->required();
    return command->callback([options, act] { options->act = act; });
  };
  const std::string player = "An id, the link to a player's page, or a whole name that only one player has";
  const std::string player_or_range = player + "; or an IP address, or a range such as 203.0.113.0/24";
  add_act(Act::find, "List the players with an id, or with some text in their name", "TEXT",
          "An id, or part of a name");
  add_act(Act::rename, "Rename a player, and lock the name", "PLAYER", player)
      ->add_option("NAME", options->name, "The new name")
      ->required();
  add_act(Act::unlock, "Let a player choose their name again", "PLAYER", player);
  add_act(Act::ban, "Ban a player or a range of addresses", "WHO", player_or_range);
  add_act(Act::unban, "Lift a ban", "WHO", player_or_range);
  add_act(Act::bans, "List the banned players and addresses");
  add_act(Act::erase, "Erase a player's token, name and ratings for good", "PLAYER", player);
  add_act(Act::end, "Finish a tournament as it stands", "TOURNAMENT", "Its id or link");
  return {flags, [options] { return run_admin(*options); }};
}

}  // namespace inarow::cli
