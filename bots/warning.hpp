// Tells the bot's user of trouble, from any thread.
#pragma once

#include <iostream>
#include <string>

namespace inarow::bots {

inline void warn(const std::string& line) { std::cerr << "inarow: " + line + '\n'; }

}  // namespace inarow::bots
