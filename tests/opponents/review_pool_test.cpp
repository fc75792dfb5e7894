#include "server/opponents/review_pool.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "tests/opponents/inbox.hpp"

namespace inarow::testing {
namespace {

struct SampleGame {
  Rules rules;
  std::vector<Cell> moves;
};

// Its many threes and no proof keep a review busy for as long as it may be.
SampleGame slow_game() {
  SampleGame game{{.size = 100, .k = 5}, {}};
  for (int row = 2; row < 98; row += 6) {
    for (int col = 2; col < 98; col += 7) {
      game.moves.insert(game.moves.end(), {{row, col}, {row + 3, col}, {row, col + 1}, {row + 3, col + 2}});
    }
  }
  return game;
}

const SampleGame slow = slow_game();
const SampleGame brief{{.size = 15, .k = 5}, {{7, 7}}};
const SampleGame solved{{}, {{0, 0}, {1, 1}}};

class Reviewer {
 public:
  explicit Reviewer(Duration longest_wait = std::chrono::hours(1)) : pool_(inbox_.poster(), longest_wait) {}

  struct Answered {
    std::string address;
    int game = 0;
    bool refused = false;
  };

  void ask(const std::string& address, int number, const SampleGame& game) {
    message::State state;
    state.game.number = GameNumber{number};
    state.settings.rules = game.rules;
    state.moves = game.moves;
    pool_.review(state, address, [=, this, plies = game.moves.size()](const auto& reviews) {
      if (reviews) CHECK(reviews->size() == plies + 1);
      answers.push_back({address, number, !reviews});
    });
  }

  void analyse(const std::string& address, int number, const SampleGame& game) {
    pool_.analyse(game.rules, game.moves, address,
                  [=, this](const auto& analysis) { answers.push_back({address, number, !analysis}); });
  }

  void ask_many(const std::string& address, int count, const SampleGame& game) {
    for (int number = 1; number <= count; ++number) ask(address, number, game);
  }

  Answered answer_to(const std::string& address, int number) {
    const auto find = [&] {
      return std::ranges::find_if(answers, [&](const Answered& answer) {
        return answer.address == address && answer.game == number;
      });
    };
    inbox_.run_until([&] { return find() != answers.end(); });
    return *find();
  }

  [[nodiscard]] auto served() const { return std::ranges::count(answers, false, &Answered::refused); }

  std::vector<Answered> answers;

 private:
  Inbox inbox_;
  ReviewPool pool_;
};

TEST_CASE("an address that fills the queue is the one refused, and holds nobody up") {
  Reviewer pool;
  pool.ask_many("a", 300, slow);
  CHECK(pool.answer_to("a", 300).refused);
  pool.ask("b", 1000, brief);
  CHECK(!pool.answer_to("b", 1000).refused);
  CHECK(pool.served() < 100);
}

TEST_CASE("a game at the back of one address's backlog is reviewed, once, in another's turn") {
  Reviewer pool;
  pool.ask_many("a", 200, slow);
  pool.ask("a", 1000, brief);
  pool.ask("b", 1000, brief);
  CHECK(!pool.answer_to("b", 1000).refused);
  const auto answered = pool.answers.size();
  CHECK(!pool.answer_to("a", 1000).refused);
  CHECK(pool.answers.size() == answered);
  CHECK(pool.served() < 100);
}

TEST_CASE("a solved board's review waits for no search of the same address") {
  Reviewer pool;
  pool.ask_many("a", 5, slow);
  pool.ask("a", 1000, solved);
  CHECK(!pool.answer_to("a", 1000).refused);
  CHECK(pool.served() == 1);
}

TEST_CASE("a class behind one address has thirty reviews served") {
  Reviewer pool;
  pool.ask_many("a", 30, brief);
  for (int number = 1; number <= 30; ++number) CHECK(!pool.answer_to("a", number).refused);
}

TEST_CASE("a review is given again at once") {
  Reviewer pool;
  pool.ask("b", 1000, brief);
  pool.answer_to("b", 1000);
  pool.ask("c", 1000, brief);
  CHECK(pool.answers.size() == 2);
}

TEST_CASE("a review that has waited too long is refused, and a position's analysis only shortened") {
  Reviewer pool(-std::chrono::seconds(1));
  pool.ask("a", 1, brief);
  pool.analyse("a", 2, brief);
  CHECK(pool.answer_to("a", 1).refused);
  CHECK(!pool.answer_to("a", 2).refused);
}

TEST_CASE("analyses of positions wait in their address's line too") {
  Reviewer pool;
  for (int number = 1; number <= 300; ++number) pool.analyse("a", number, brief);
  CHECK(pool.answer_to("a", 300).refused);
  pool.analyse("b", 1, solved);
  pool.ask("b", 2, brief);
  CHECK(!pool.answer_to("b", 1).refused);
  CHECK(!pool.answer_to("b", 2).refused);
}

}  // namespace
}  // namespace inarow::testing
