// Tells the bot's user what is happening, from any thread.
#pragma once

#include <iostream>
#include <string>

namespace inarow::bots {

inline void say(const std::string& line) { std::cout << line + '\n' << std::flush; }

inline void warn(const std::string& line) { std::cerr << "inarow: " + line + '\n'; }

}  // namespace inarow::bots
