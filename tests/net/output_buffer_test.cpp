#include "server/net/websocket/output_buffer.hpp"

#include <doctest/doctest.h>

#include <map>

namespace inarow {
namespace {

using namespace std::string_literals;

TEST_CASE("a frame's length takes the fewest bytes that hold it") {
  const std::map<std::size_t, std::string> headers{
      {0, "\x81\x00"s},
      {125, "\x81\x7d"s},
      {126, "\x81\x7e\x00\x7e"s},
      {65535, "\x81\x7e\xff\xff"s},
      {65536, "\x81\x7f\x00\x00\x00\x00\x00\x01\x00\x00"s},
  };
  for (const auto& [length, header] : headers) {
    const std::string text(length, 'a');
    OutputBuffer output;
    output.append_text_frame(text);
    CHECK(std::string(output.unsent()) == header + text);
  }
}

TEST_CASE("no message follows a close frame, even once that is sent") {
  OutputBuffer output;
  output.append_encoded("\x89\x00"s);
  output.append_text_frame("x");
  output.append_encoded("\x88\x00"s);
  output.append_text_frame("y");
  CHECK(std::string(output.unsent()) == "\x89\x00\x81\x01x\x88\x00"s);
  output.mark_sent(output.unsent().size());
  output.append_text_frame("z");
  CHECK(output.unsent().empty());
}

TEST_CASE("bytes leave in order, however the kernel divides them") {
  for (std::size_t step = 1; step <= 30; ++step) {
    OutputBuffer output;
    std::string written;
    std::string sent;
    for (int number = 0; number < 100; ++number) {
      const std::string bytes = "number " + std::to_string(number);
      output.append_encoded(bytes);
      written += bytes;
      const std::string taken(output.unsent().substr(0, step));
      sent += taken;
      output.mark_sent(taken.size());
    }
    CHECK(sent.append(output.unsent()) == written);
  }
}

}  // namespace
}  // namespace inarow
