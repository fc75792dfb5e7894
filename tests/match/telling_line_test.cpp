#include "bots/match/processes/telling_line.hpp"

#include <doctest/doctest.h>

namespace inarow::match {
namespace {

TEST_CASE("the telling line is the error, with its place, whatever follows it") {
  CHECK(error_line(
            "Traceback (most recent call last):\n  File \"/a/b.py\", line 3, in f\n    g()\n"
            "  File \"/a/c.py\", line 12, in g\n    raise Stuck\nmy_bot.Stuck: no idea\nTotal: 0 won\n") ==
        "my_bot.Stuck: no idea (c.py, line 12)");
  CHECK(
      error_line(
          "file:///a/b.mjs:4\n  x.y;\n    ^\n\nTypeError: x is null\r\n    at f (file:///a/b.mjs:4:5)\r\n\r\n"
          "Node.js v20.0.0\n") == "TypeError: x is null (b.mjs, line 4)");
  CHECK(error_line("Exception in thread \"main\" java.lang.Error\n\tat Bot.main(Bot.java:3)\n") ==
        "Exception in thread \"main\" java.lang.Error");
  CHECK(error_line("inarow: resigning game abc: the engine exited\nGame abc: lost\n") == "the engine exited");
}

TEST_CASE("ordinary output has no error, and any line is shown short and safe") {
  CHECK_FALSE(error_line("Playing as Error\nthinking\n"));
  CHECK_FALSE(last_line(" \n\n"));
  CHECK(last_line("one\n\x1B[2J\xFF\n\n") == "�[2J�");
  CHECK(last_line(std::string(5000, 'a')) == std::string(200, 'a') + "…");
}

}  // namespace
}  // namespace inarow::match
