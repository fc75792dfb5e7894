#include "server/net/http/api/positions.hpp"

#include <inarow/engine/game.hpp>

#include "protocol/records/verdict.hpp"
#include "protocol/request.hpp"
#include "server/net/http/api/analyses.hpp"
#include "server/net/http/api/parameters.hpp"
#include "server/net/http/api/record_downloads.hpp"

namespace inarow {
namespace {

// The answer can be posted for analysis as it is.
HttpResponse import_response(std::string_view bytes, const GivenRules& given) {
  const auto reading = judge_record(bytes, given, SideLimits{});
  if (const auto* error = std::get_if<RecordError>(&reading))
    return http_error(400, "bad_record", to_string(*error));
  const auto& record = std::get<JudgedRecord>(reading);
  return json_response([&](JsonWriter& json) {
    write_fields(json, record.rules);
    json.field("moves", record.moves);
    json.field_if_set("foul", record.foul);
  });
}

HttpResponse position_refused(const Refusal& refusal) {
  return http_error(400, name_of(refusal.code), refusal.message);
}

// As a game that nobody plays.
message::State state_of(PositionRequest position) {
  Game game(position.settings.rules);
  for (const Cell cell : position.moves) game.place(cell);
  message::State state{.settings = position.settings, .moves = std::move(position.moves)};
  if (game.outcome() == Outcome::draw) {
    state.ending = {Result::draw, Reason::full};
  } else if (game.outcome() != Outcome::pending) {
    state.ending = {victory_of(other(game.turn())), Reason::line, game.winning_line()};
  } else if (game.rules().rule == Rule::renju && game.turn() == Side::x) {
    state.forbidden = game.forbidden_cells();
  }
  return state;
}

HttpResponse judgement_response(const message::State& state) {
  return json_response([&](JsonWriter& json) {
    json.field("result", state.ending ? std::optional(state.ending->result) : std::nullopt);
    json.field("line", state.ending ? state.ending->line : std::vector<Cell>());
    json.field("forbidden", state.forbidden.value_or(std::vector<Cell>()));
  });
}

void respond_about_position(const HttpRequest& request, const Respond& respond,
                            HttpResponse (*describe)(const message::State&)) {
  respond.from_encoder([text = request.body, describe] {
    auto decoded = decode_position(text);
    if (const auto* refusal = std::get_if<Refusal>(&decoded)) return position_refused(*refusal);
    return describe(state_of(std::get<PositionRequest>(std::move(decoded))));
  });
}

}  // namespace

void judge_position(const HttpRequest& request, const Respond& respond) {
  respond_about_position(request, respond, judgement_response);
}

void position_as_psq(const HttpRequest& request, const Respond& respond) {
  respond_about_position(request, respond,
                         [](const message::State& state) { return psq_response(state, "position"); });
}

void position_as_sgf(const HttpRequest& request, const Respond& respond) {
  respond_about_position(request, respond,
                         [](const message::State& state) { return sgf_response(state, "position"); });
}

void import_record(const HttpRequest& request, const Respond& respond) {
  Parameters parameters(request);
  const GivenRules given = parameters.given_rules();
  if (parameters.error) return respond(*parameters.error);
  respond.from_encoder([bytes = request.body, given] { return import_response(bytes, given); });
}

void analyse_position(Analyst& analyst, const HttpRequest& request, const Respond& respond) {
  auto decoded = decode_position(request.body);
  if (const auto* refusal = std::get_if<Refusal>(&decoded)) return respond(position_refused(*refusal));
  auto& position = std::get<PositionRequest>(decoded);
  const auto send = [respond](const search::Analysis& analysis) { respond(analysis_response(analysis)); };
  respond.step_aside();
  analyst.analyse(position.settings.rules, std::move(position.moves), request.address,
                  or_unavailable<search::Analysis>(respond, send));
}

}  // namespace inarow
