#include "server/net/http/origin.hpp"

#include <algorithm>
#include <cctype>

namespace inarow {
namespace {

// In lower case, without a closing slash or a default port.
std::string canonical(std::string_view site) {
  std::string text;
  for (const unsigned char c : site) text += static_cast<char>(std::tolower(c));
  for (const std::string_view suffix : {"/", ":80", ":443"}) {
    if (text.ends_with(suffix)) text.resize(text.size() - suffix.size());
  }
  return text;
}

}  // namespace

bool origin_is_listed(std::string_view origin, std::span<const std::string> allowed) {
  const std::string site = canonical(origin);
  return std::ranges::any_of(allowed, [&](const std::string& other) { return canonical(other) == site; });
}

bool origin_is_allowed(std::string_view origin, std::string_view host, std::span<const std::string> allowed) {
  const std::string site = canonical(origin);
  return site == "http://" + canonical(host) || site == "https://" + canonical(host) ||
         origin_is_listed(origin, allowed);
}

}  // namespace inarow
