// A name that replaces a player's in every tournament. It is no event, since names are kept beside the logs.
#pragma once

#include <optional>
#include <string>

#include "protocol/ids.hpp"
#include "protocol/names.hpp"

namespace inarow {

struct NameChange {
  // For a tournament whose host had put their own name in its title.
  static constexpr std::string_view plain_title = "Tournament";

  PlayerNumber player{};
  std::string name;
  // Set if the player is erased. Otherwise what a host wrote in a roster or a title stays.
  std::optional<std::string> erased_name;

  [[nodiscard]] bool erases_part_of(std::string_view text) const {
    return erased_name && folded(text).find(folded(*erased_name)) != std::string::npos;
  }
};

}  // namespace inarow
