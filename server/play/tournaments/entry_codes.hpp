// The codes with which the people on a roster enter: drawing one, and finding whose a typed one is.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "server/play/events/tournament_events.hpp"
#include "server/play/ports/random.hpp"

namespace inarow {

// It is spelt as the secret of an id, and has as many random bits.
std::string draw_code(Random& random);

// Forgives what copying from paper does: case, spaces, hyphens, and letters that look like digits.
std::optional<int> roster_line_of(std::span<const event::RosterLine> roster, std::string_view typed);

}  // namespace inarow
