// What the search finds, as the API gives it.
#pragma once

#include <vector>

#include "engine/search/review/review.hpp"
#include "server/net/http/messages.hpp"

namespace inarow {

HttpResponse review_response(const std::vector<search::Review>& reviews);
HttpResponse analysis_response(const search::Analysis& analysis);

}  // namespace inarow
