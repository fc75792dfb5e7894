// The Content-Security-Policy: a page of ours may load only what this server gives, and talk only to it.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

namespace inarow {

inline constexpr const char* base_content_policy =
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'";

// Safari before 16 doesn't count a socket as 'self', so it is named. `host` is the request's Host header. A
// policy has no way to spell an IPv6 address, and must not take up a stranger's punctuation.
inline std::string page_content_policy(std::string_view host) {
  constexpr std::string_view spellable = "abcdefghijklmnopqrstuvwxyz0123456789.-:";
  if (host.empty() || host.find_first_not_of(spellable) != std::string_view::npos) {
    return fmt::format("{}; connect-src 'self' ws: wss:", base_content_policy);
  }
  return fmt::format("{0}; connect-src 'self' ws://{1} wss://{1}", base_content_policy, host);
}

}  // namespace inarow
