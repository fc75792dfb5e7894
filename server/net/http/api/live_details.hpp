// Adds who is online, and what time is running, to games that were read from the store.
#pragma once

#include <functional>
#include <vector>

#include "server/net/http/respond.hpp"
#include "server/play/play.hpp"

namespace inarow {

using States = std::vector<message::State>;

// `make` runs on the encoder's thread. If `play` cannot be asked, responds with 503 instead.
void respond_with_live_details(Play& play, States games, const Respond& respond,
                               const std::function<HttpResponse(States)>& make);

}  // namespace inarow
