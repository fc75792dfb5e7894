// A game or a position as a file in another program's format, or why that format cannot hold it.
#pragma once

#include "protocol/records/exports.hpp"
#include "server/net/http/api/responses.hpp"

namespace inarow {

inline HttpResponse psq_response(const message::State& state, std::string_view name) {
  if (const auto cause = why_not_psq(state.settings.rules)) return http_error(409, "not_five", *cause);
  return download("text/plain; charset=utf-8", write_psq(state), name, ".psq");
}

inline HttpResponse sgf_response(const message::State& state, std::string_view name) {
  if (const auto cause = why_not_sgf(state.settings.rules)) return http_error(409, "board_too_large", *cause);
  return download("application/x-go-sgf; charset=utf-8", write_sgf(state), name, ".sgf");
}

}  // namespace inarow
