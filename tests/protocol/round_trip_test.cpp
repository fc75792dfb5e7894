#include <doctest/doctest.h>

#include <boost/mp11/algorithm.hpp>
#include <set>

#include "protocol/json/json_writer.hpp"
#include "protocol/message_reader.hpp"
#include "protocol/request.hpp"
#include "tests/protocol/values.hpp"

namespace inarow {
namespace {

using test::values_in;

template <class Message>
void check_message(const Message& sent) {
  const std::string text = to_json(sent);
  INFO(text);
  const message::Received received = message::decode(text);
  CHECK(values_in(std::get<Message>(received.message)) == values_in(sent));
  CHECK(received.unknown_words.empty());
}

template <class Message>
Message filled() {
  Message message;
  test::Filler().fill(message);
  // Only the host's id and name are sent.
  if constexpr (requires { message.host; }) message.host = {message.host.id, message.host.name};
  return message;
}

TEST_CASE("every message reads back, with every field set") {
  boost::mp11::mp_for_each<message::All>(
      []<class Message>(const Message& /*empty*/) { check_message(filled<Message>()); });
}

TEST_CASE("what is unset reads back unset, whether it is null or left out") {
  auto state = filled<message::State>();
  check_message(message::State{.game = state.game});
  state.settings.time = TimeControl{5000, 0, true};
  state.ending = message::Ending{Result::draw, Reason::agreed};
  state.players.o.reset();
  check_message(state);

  auto tournament = filled<message::Tournament>();
  tournament.standings.at(0).elo.reset();
  tournament.standings.at(1).last_error.reset();
  check_message(tournament);
}

TEST_CASE("unset fields are null or left out, as the protocol has them") {
  const GameId game = *parse_id_as<GameId>("00000000011");
  CHECK(to_json(message::State{.game = game}) ==
        R"({"type":"state","game":"00000000011","size":3,"rows":3,"cols":3,"k":3,"rule":"freestyle",)"
        R"("gravity":false,"opening_rule":null,"time":null,"rated":false,)"
        R"("kind":"paired","created_at":0,"status":"waiting","players":{"x":null,"o":null},"you":null,)"
        R"("moves":[],"ply":0,"turn":null,"clock":null,"offers":[]})");
  CHECK(to_json(message::Over{game, {Result::draw, Reason::full}}) ==
        R"({"type":"over","game":"00000000011","result":"draw","reason":"full"})");
}

TEST_CASE("a newer server's types, fields and words are no error") {
  CHECK(
      std::holds_alternative<message::UnknownType>(message::decode(R"({"type":"gossip","game":7})").message));
  const message::Received received = message::decode(
      R"({"type":"over","game":"00000000011","result":"o","reason":"forfeit","remarks":[[[[[[[[[[1]]]]]]]]]]})");
  const message::Ending& ending = std::get<message::Over>(received.message).ending;
  CHECK(ending.result == Result::o);
  CHECK(received.word("result", ending.result) == "o");
  CHECK_FALSE(message::is_known(ending.reason));
  CHECK(received.word("reason", ending.reason) == "forfeit");
}

TEST_CASE("a message that breaks the protocol is an error") {
  for (const char* text : {"<html>", R"({"type":7})", R"({"type":"moved","ply":"1"})",
                           R"({"type":"moved","game":"!"})", R"({"type":"state","moves":[[1]]})",
                           R"({"type":"state","moves":3})", R"({"type":"renamed","player":1})"}) {
    INFO(text);
    CHECK_THROWS_AS(message::decode(text), std::runtime_error);
  }
}

// Checks requests, and keeps their types so that a test can see that it left none out.
struct RequestChecker {
  std::set<std::string> variants;

  void check(Request sent) {
    const std::string text = encode_request(sent);
    INFO(text);
    sent.type = type_of(sent);
    CHECK(values_in(decode_request(text)) == values_in(sent));
    variants.insert(values_in(sent.body).at("|"));
  }

  // No valid rules have every field set, so one request has gravity and another an opening rule.
  template <class Body>
  static Body with_every_rule(Body body) {
    if constexpr (requires { body.settings; }) {
      body.settings.rules.gravity = true;
      body.settings.rules.opening_rule = OpeningRule::swap2;
    }
    return body;
  }

  // Nor can one `create` have every field: a rated game has no given moves, and the computer no invitation.
  static request::Create with_every_rule(request::Create create) {
    create = with_every_rule<request::Create>(create);
    create.settings.rated = true;
    create.opponent = Level::hard;
    return create;
  }

  // Requests have limits, so their values are chosen by hand. This fails until a new member is given one.
  template <class Body>
  void check_full(const Body& body, const std::optional<std::string>& game = {}) {
    const test::Values defaults = values_in(Body{});
    for (const auto& [path, value] : values_in(with_every_rule(body))) {
      INFO(Body::type, " member ", path);
      CHECK((!defaults.contains(path) || defaults.at(path) != value));
    }
    check({.game = game, .body = body});
  }
};

TEST_CASE("every request reads back, with every field set") {
  const Settings fischer{
      Rules{.k = 5, .rule = Rule::exact, .opening_rule = OpeningRule::swap2}.on_board(15, 12),
      TimeControl{180'000, 2000, false}, true};
  const Settings per_move{Rules{.k = 4, .rule = Rule::exact, .gravity = true}.on_board(6, 9),
                          TimeControl{5000, 0, true}, true};
  RequestChecker checker;
  checker.check_full(request::Ping{});
  checker.check_full(request::Hello{"Zoë \"Z\"", true, "secret", true, "open sesame"});
  checker.check_full(request::Erase{});
  checker.check_full(request::Rename{"Ada"});
  checker.check_full(request::Seek{fischer, Against::bots});
  checker.check({.body = request::Create{per_move, Side::o, Level::hard}});
  checker.check_full(request::Create{{per_move.rules, per_move.time}, Side::o, {}, "ada", {{5, 2}}});
  checker.check_full(request::Preferences{false});
  checker.check_full(request::WatchLobby{});
  checker.check_full(request::UnwatchLobby{});
  checker.check_full(request::Accept{"seek"});
  checker.check_full(request::CancelSeek{});
  checker.check_full(request::CreateTournament{
      "Cup", fischer, 4, {{{7, 8}, {6, 5}}, {}}, Format::swiss, 3, false, 4000, {"Ada", "Zoë"}});
  checker.check_full(request::ListTournaments{TournamentId{TournamentNumber{7}, 9}});
  checker.check_full(request::CancelGame{}, "game");
  checker.check_full(request::Join{}, "game");
  checker.check_full(request::Watch{}, "game");
  checker.check_full(request::Unwatch{}, "game");
  checker.check_full(request::Resign{Cause::hang}, "game");
  checker.check_full(request::Move{1, 2, 3}, "game");
  checker.check_full(request::Choose{Choice::more}, "game");
  checker.check_full(request::Offer{Proposal::rematch}, "game");
  checker.check_full(request::Decline{Proposal::rematch}, "game");
  checker.check_full(request::Withdraw{Proposal::challenge}, "game");
  using Action = request::OnTournament::Action;
  for (const std::string_view type : words_of(Action{})) {
    request::OnTournament body{*named<Action>(type)};
    if (body.action == Action::remove || body.action == Action::rename) body.player = "ada";
    if (body.action == Action::new_code || body.action == Action::rename) body.name = "Ada";
    if (body.action == Action::enter) body.code = "abcde-fghjk";
    checker.check({.tournament = "cup", .body = body});
  }
  // `Refusal` and `OnGame` itself are not requests.
  CHECK(checker.variants.size() ==
        std::variant_size_v<decltype(Request::body)> - 2 + std::variant_size_v<request::OnGame>);
}

TEST_CASE("a request's defaults read back, a random side among them") {
  RequestChecker checker;
  checker.check({.body = request::Hello{}});
  checker.check({.body = request::Seek{}});
  checker.check({.body = request::Create{}});
  checker.check({.game = "game", .body = request::Move{}});
}

}  // namespace
}  // namespace inarow
