// Which pages may open a WebSocket: the server's own, and those of the sites that the operator lists.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace inarow {

bool origin_is_listed(std::string_view origin, std::span<const std::string> allowed);
bool origin_is_allowed(std::string_view origin, std::string_view host, std::span<const std::string> allowed);

}  // namespace inarow
