#include "server/net/websocket/output_buffer.hpp"

#include <doctest/doctest.h>

#include <map>

namespace inarow {
namespace {

using namespace std::string_literals;

Update update_of(int subject, std::string text) {
  return {TournamentNumber{subject}, std::make_shared<const std::string>(std::move(text))};
}

std::string frame_of(const std::string& short_text) {
  return "\x81"s + static_cast<char>(short_text.size()) + short_text;
}

// As one `send` would.
std::string take(OutputBuffer& output, std::size_t max_bytes) {
  std::string taken(output.next_bytes().substr(0, max_bytes));
  output.mark_sent(taken.size());
  return taken;
}

std::string take_all(OutputBuffer& output) {
  std::string taken;
  while (!output.empty()) taken += take(output, SIZE_MAX);
  return taken;
}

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
    CHECK(take_all(output) == header + text);
  }
}

TEST_CASE("no message follows a close frame, even once that is sent") {
  OutputBuffer output;
  output.append_encoded("\x89\x00"s);
  output.append_text_frame("x");
  output.append_encoded("\x88\x00"s);
  output.append_text_frame("y");
  CHECK(take_all(output) == "\x89\x00\x81\x01x\x88\x00"s);
  output.append_text_frame("z");
  output.append_update(update_of(1, "z"));
  CHECK(output.empty());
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
      if (number % 3 == 0) {
        output.append_update(update_of(number, bytes));
        written += frame_of(bytes);
      }
      sent += take(output, step);
    }
    CHECK(sent + take_all(output) == written);
  }
}

TEST_CASE("an update is shared while it waits, and never counts as the connection's own bytes") {
  const Update update = update_of(1, std::string(100'000, 'a'));
  OutputBuffer output;
  output.append_update(update);
  output.append_text_frame("x");
  CHECK(update.text.use_count() == 2);
  CHECK(output.own_bytes() == 3);
  take(output, 10);
  CHECK(update.text.use_count() == 1);
  CHECK(output.own_bytes() == 3);
}

TEST_CASE("a merged update takes the place of one that waits, but not of one that has begun to leave") {
  OutputBuffer output;
  output.append_update(update_of(1, "begun"));
  output.append_update(update_of(1, "stale"));
  output.append_update(update_of(2, "other"));
  const std::string start = take(output, 1);
  output.merge_update(update_of(1, "fresh"));
  CHECK(start + take_all(output) == frame_of("begun") + frame_of("fresh") + frame_of("other"));
}

TEST_CASE("however many updates are merged, the latest comes both in the first one's place and last") {
  OutputBuffer output;
  std::string answers;
  for (int number = 0; number < 100; ++number) {
    output.merge_update(update_of(1, "stale"));
    output.append_text_frame("answer");
    answers += frame_of("answer");
  }
  output.merge_update(update_of(1, "fresh"));
  CHECK(take_all(output) == frame_of("fresh") + answers + frame_of("fresh"));
}

}  // namespace
}  // namespace inarow
