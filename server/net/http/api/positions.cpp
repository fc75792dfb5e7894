#include "server/net/http/api/positions.hpp"

#include "protocol/records/verdict.hpp"
#include "protocol/request.hpp"
#include "server/net/http/api/analyses.hpp"
#include "server/net/http/api/parameters.hpp"
#include "server/net/http/api/responses.hpp"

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

}  // namespace

void import_record(const HttpRequest& request, const Respond& respond) {
  Parameters parameters(request);
  const GivenRules given = parameters.given_rules();
  if (parameters.error) return respond(*parameters.error);
  respond.from_encoder([bytes = request.body, given] { return import_response(bytes, given); });
}

void analyse_position(Analyst& analyst, const HttpRequest& request, const Respond& respond) {
  auto decoded = decode_position(request.body);
  if (const auto* refusal = std::get_if<Refusal>(&decoded)) {
    return respond(http_error(400, name_of(refusal->code), refusal->message));
  }
  auto& position = std::get<PositionRequest>(decoded);
  const auto send = [respond](const search::Analysis& analysis) { respond(analysis_response(analysis)); };
  respond.step_aside();
  analyst.analyse(position.settings.rules, std::move(position.moves), request.address,
                  or_unavailable<search::Analysis>(respond, send));
}

}  // namespace inarow
