// The routes for positions that the client brings: reading one from a record, and analysing one.
#pragma once

#include "server/net/http/respond.hpp"
#include "server/play/ports/analyst.hpp"

namespace inarow {

// Real SGF trees reach 600 KB.
inline constexpr std::size_t max_import_bytes = std::size_t{1} << 20;
// The longest game, with a space after each comma.
inline constexpr std::size_t max_position_bytes = std::size_t{128} << 10;

void import_record(const HttpRequest& request, const Respond& respond);
// Whether the position is finished, and which cells are forbidden. It makes no search.
void judge_position(const HttpRequest& request, const Respond& respond);
void position_as_psq(const HttpRequest& request, const Respond& respond);
void position_as_sgf(const HttpRequest& request, const Respond& respond);
void analyse_position(Analyst& analyst, const HttpRequest& request, const Respond& respond);

}  // namespace inarow
