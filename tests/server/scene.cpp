#include "tests/server/scene.hpp"

#include <fmt/core.h>

#include <stdexcept>

namespace inarow::testing {

Scene::Scene(const Policy& policy) : rig(policy) {
  rig.on_send = [this](ConnectionId connection, std::string_view text) {
    const Heard& message = heard[connection].emplace_back(text);
    if (message.text("type") == "welcome") tokens[connection] = message.text("token");
    buffers.insert(text.data());
  };
}

void Scene::ask(ConnectionId connection, std::string_view json) {
  rig.say(connection, json);
  rig.settle();
}

void Scene::wait(Duration time) {
  rig.settle();
  rig.pass(time);
  rig.settle();
}

void Scene::close(ConnectionId connection) {
  rig.disconnect(connection);
  rig.settle();
}

ConnectionId Scene::greet() {
  const ConnectionId connection = rig.connect();
  ask(connection, R"({"type":"hello"})");
  return connection;
}

ConnectionId Scene::log_in(ConnectionId earlier) {
  const ConnectionId connection = rig.connect();
  ask(connection, hello_of(earlier));
  return connection;
}

std::string Scene::hello_of(ConnectionId earlier) const {
  return fmt::format(R"({{"type":"hello","token":"{}"}})", tokens.at(earlier));
}

void Scene::invite(std::string_view settings) {
  x = greet();
  o = greet();
  ask(x, fmt::format(R"({{"type":"create",{}}})", settings));
  game = latest(x, "state").text("game");
  ask(o, about("join"));
}

void Scene::pair(std::string_view settings) {
  x = greet();
  o = greet();
  for (const ConnectionId seeker : {x, o}) ask(seeker, fmt::format(R"({{"type":"seek",{}}})", settings));
  game = latest(x, "state").text("game");
  if (latest(x, "state").text("you") == "o") std::swap(x, o);
}

void Scene::make_first_moves() {
  ask(x, move(0, 0));
  ask(o, move(1, 1));
  heard.clear();
}

std::string Scene::about(std::string_view type) const {
  return fmt::format(R"({{"type":"{}","game":"{}"}})", type, game);
}

std::string Scene::move(int row, int col) const {
  return fmt::format(R"({{"type":"move","game":"{}","row":{},"col":{}}})", game, row, col);
}

std::string Scene::types_heard(ConnectionId connection) {
  std::string types;
  for (const Heard& message : heard[connection]) {
    types += (types.empty() ? "" : " ") + message.text(message.text("type") == "error" ? "code" : "type");
  }
  return types;
}

const Heard& Scene::latest(ConnectionId connection, std::string_view type) {
  const std::vector<Heard>& messages = heard[connection];
  for (auto message = messages.rbegin(); message != messages.rend(); ++message) {
    if (message->text("type") == type) return *message;
  }
  throw std::runtime_error(fmt::format("no {} among: {}", type, types_heard(connection)));
}

}  // namespace inarow::testing
