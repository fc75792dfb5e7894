#include "server/net/http/api/analyses.hpp"

#include <cmath>

namespace inarow {
namespace {

std::optional<Result> result_of(std::optional<Outcome> value) {
  if (value == Outcome::x) return Result::x;
  if (value == Outcome::o) return Result::o;
  return value == Outcome::draw ? std::optional(Result::draw) : std::nullopt;
}

struct ReviewedPly {
  std::size_t ply = 0;
  const search::Review& review;
};

void write_json(JsonWriter& json, const ReviewedPly& entry) {
  json.object([&] {
    json.field("ply", entry.ply);
    json.field("value", result_of(entry.review.value));
    json.field("best", entry.review.best);
    if (!entry.review.holds.empty()) json.field("holds", entry.review.holds);
  });
}

}  // namespace

HttpResponse review_response(const std::vector<search::Review>& reviews) {
  std::vector<ReviewedPly> plies;
  plies.reserve(reviews.size());
  for (const search::Review& review : reviews) plies.push_back({plies.size(), review});
  return json_response([&](JsonWriter& json) { json.field("plies", plies); });
}

HttpResponse analysis_response(const search::Analysis& analysis) {
  constexpr double thousand = 1000;
  return json_response([&](JsonWriter& json) {
    json.field("value", result_of(analysis.value));
    json.field("best", analysis.best);
    json.field("score", std::round(analysis.score * thousand) / thousand);
    json.field("line", analysis.line);
  });
}

}  // namespace inarow
