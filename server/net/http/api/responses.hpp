// What the resources under /api/ share in answering: downloads, and answers that may not come.
#pragma once

#include <fmt/core.h>

#include "server/net/http/respond.hpp"
#include "server/play/ports/answer.hpp"

namespace inarow {

// The file is named after an id or a plain word, which has no character that would need quoting.
inline HttpResponse download(std::string content_type, std::string body, std::string_view id,
                             std::string_view extension) {
  const std::string disposition = fmt::format(R"(attachment; filename="inarow-{}{}")", id, extension);
  return {200, std::move(content_type), std::move(body), {{"Content-Disposition", disposition}}};
}

// Gives the value to `use`, which responds. When there is no value, responds with 503 instead.
template <class Value, class Use>
Answer<Value> or_unavailable(const Respond& respond, const Use& use) {
  return [respond, use](std::optional<Value> value) {
    if (value) {
      use(*value);
    } else {
      respond(http_unavailable());
    }
  };
}

}  // namespace inarow
