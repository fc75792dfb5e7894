// QR codes as SVG, for links that go from one screen to a phone.
#pragma once

#include "server/net/http/respond.hpp"

namespace inarow {

void qr_of_query(const HttpRequest& request, const Respond& respond);
void qr_of_body(const HttpRequest& request, const Respond& respond);

}  // namespace inarow
