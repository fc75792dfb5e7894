// How work done on another thread comes back to the one that plays.
#pragma once

#include <functional>
#include <optional>

namespace inarow {

// Called on the thread that asked; with nothing if the answer cannot be had right now.
template <class Value>
using Answer = std::function<void(std::optional<Value>)>;

// Runs a task on the thread that owns the `Service`. Any thread may call it.
using Post = std::function<void(std::function<void()>)>;

}  // namespace inarow
