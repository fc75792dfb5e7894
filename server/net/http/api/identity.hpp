// The route /api/identity/token: a second copy of a browser's token, in a cookie. Safari deletes what a page
// has stored after a week without a visit, but spares a cookie that the server set.
#pragma once

#include "server/net/http/respond.hpp"

namespace inarow {

// The cookie is no credential for any route, and no other site's page can read or set it through these.
void keep_token(const HttpRequest& request, const Respond& respond);
void recall_token(const HttpRequest& request, const Respond& respond);

}  // namespace inarow
