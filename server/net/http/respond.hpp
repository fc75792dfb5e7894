// How a route answers its request.
#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "server/net/http/messages.hpp"

namespace inarow {

using MakeResponse = std::function<HttpResponse()>;

// The connection's side of `Respond`.
class Responder {
 public:
  virtual ~Responder() = default;

  virtual void respond(HttpResponse response) = 0;
  virtual void respond_from_encoder(MakeResponse make) = 0;
  virtual void step_aside() = 0;
};

// Answer once, at once or later. Every call is safe anywhere on the main thread, inside a call of the
// `Service` too.
class Respond {
 public:
  explicit Respond(std::shared_ptr<Responder> responder) : responder_(std::move(responder)) {}

  void operator()(HttpResponse response) const { responder_->respond(std::move(response)); }

  // For a body that may be large. `make` runs on another thread, so it must own all that it reads.
  void from_encoder(MakeResponse make) const { responder_->respond_from_encoder(std::move(make)); }

  // Before a long wait for something that is shared fairly elsewhere. The address's other requests go on, and
  // the wait is not charged to it.
  void step_aside() const { responder_->step_aside(); }

 private:
  std::shared_ptr<Responder> responder_;
};

}  // namespace inarow
