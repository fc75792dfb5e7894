// One HTTP or HTTPS request, for `inarow admin`.
#pragma once

#include <string>

#include "bots/address.hpp"

namespace inarow::cli {

struct HttpAnswer {
  unsigned status = 0;
  std::string body;
};

// `path` is under the page's own. Throws std::runtime_error, with one line for the user, if no answer comes.
HttpAnswer post_json(const bots::Address& server, const std::string& path, const std::string& bearer_token,
                     const std::string& body);

}  // namespace inarow::cli
