#include "tests/bench/crowd.hpp"

#include <fmt/core.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <unistd.h>

#include <array>
#include <stdexcept>
#include <utility>

namespace inarow::bench {
namespace {

constexpr char text_frame = '\x81';
constexpr char ping_frame = '\x89';
constexpr char pong_frame = '\x8A';

void send_all(int socket, std::string_view bytes) {
  if (send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL) != std::ssize(bytes)) {
    throw std::runtime_error("the server stopped reading");
  }
}

// Every request here is shorter than 126 bytes, and a mask of zeros leaves it as it is.
void send_frame(int socket, std::string_view payload, char kind = text_frame) {
  std::string frame{kind, static_cast<char>(0x80 | payload.size()), 0, 0, 0, 0};
  send_all(socket, frame.append(payload));
}

// What follows `prefix`, up to the end of its string or number.
std::string_view after(std::string_view message, std::string_view prefix) {
  const std::size_t start = message.find(prefix);
  if (start == std::string_view::npos) return {};
  message.remove_prefix(start + prefix.size());
  return message.substr(0, message.find_first_of("\",}"));
}

}  // namespace

Crowd::Crowd(std::uint16_t port, int players, Script script)
    : script_(std::move(script)), epoll_(epoll_create1(0)), players_(players) {
  const sockaddr_in loopback{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  const int yes = 1;
  // Nobody moves until all are seated.
  const std::vector<Cell> moves_to_play = std::exchange(script_.moves, {});
  for (Player& player : players_) {
    player.socket = socket(AF_INET, SOCK_STREAM, 0);
    if (connect(player.socket, reinterpret_cast<const sockaddr*>(&loopback), sizeof loopback) != 0) {
      throw std::runtime_error("cannot connect; is `ulimit -n` high enough?");
    }
    setsockopt(player.socket, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
    epoll_event interest{EPOLLIN, {.ptr = &player}};
    epoll_ctl(epoll_, EPOLL_CTL_ADD, player.socket, &interest);
    send_all(player.socket,
             "GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
             "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n");
    poll();
  }
  for (const auto limit = Clock::now() + std::chrono::minutes(1); games_begun_ < players; poll()) {
    if (Clock::now() > limit) throw std::runtime_error("the players were not all seated within a minute");
  }
  script_.moves = moves_to_play;
  for (Player& player : players_) {
    if (player.side == "x") move(player, 0);
  }
}

Crowd::~Crowd() {
  for (const Player& player : players_) close(player.socket);
  close(epoll_);
}

void Crowd::play_for(Clock::duration time) {
  for (began_ = Clock::now(); Clock::now() - began_ < time;) poll();
}

void Crowd::poll() {
  std::array<epoll_event, 256> ready;
  const int count = epoll_wait(epoll_, ready.data(), ready.size(), 0);
  for (int i = 0; i < count; ++i) read(*static_cast<Player*>(ready[i].data.ptr));
}

void Crowd::read(Player& player) {
  std::array<char, 8192> bytes;
  const auto size = recv(player.socket, bytes.data(), bytes.size(), 0);
  if (size <= 0) throw std::runtime_error("the server closed a connection");
  std::string_view input = player.input.append(bytes.data(), size);
  if (!player.upgraded) {
    if (!input.ends_with("\r\n\r\n")) return;
    player.upgraded = true;
    input = {};
    send_frame(player.socket, R"({"type":"hello","name":"bench","bot":true})");
  }
  // No answer here needs a length of more than two bytes.
  const auto byte = [&](std::size_t at) { return std::size_t{static_cast<unsigned char>(input[at])}; };
  while (input.size() >= 2) {
    const std::size_t header = byte(1) == 126 ? 4 : 2;
    if (input.size() < header) break;
    const std::size_t length = header == 4 ? byte(2) << 8 | byte(3) : byte(1);
    if (input.size() < header + length) break;
    if (input[0] == text_frame) hear(player, input.substr(header, length));
    if (input[0] == ping_frame) send_frame(player.socket, input.substr(header, length), pong_frame);
    input.remove_prefix(header + length);
  }
  player.input.erase(0, player.input.size() - input.size());
}

void Crowd::hear(Player& player, std::string_view message) {
  const std::string_view type = after(message, R"("type":")");
  if (type == "error") throw std::runtime_error(std::string(message));
  if (type == "welcome" || type == "over") send_frame(player.socket, script_.seek);
  if (type == "state") {
    ++games_begun_;
    player.game = after(message, R"("game":")");
    player.side = after(message, R"("you":")");
  } else if (type != "moved") {
    return;
  } else if (after(message, R"("side":")") == player.side) {
    ++moves;
    const std::chrono::duration<float, std::milli> took = Clock::now() - player.moved_at;
    if (player.moved_at > began_) round_trips_ms.push_back(took.count());
  }
  if (after(message, R"("turn":")") == player.side) {
    move(player, std::stoi(std::string(after(message, R"("ply":)"))));
  }
}

void Crowd::move(Player& player, int ply) {
  if (script_.moves.empty()) return;
  const Cell cell = script_.moves.at(ply);
  player.moved_at = Clock::now();
  send_frame(player.socket, fmt::format(R"({{"type":"move","game":"{}","row":{},"col":{},"ply":{}}})",
                                        player.game, cell.row, cell.col, ply + 1));
}

}  // namespace inarow::bench
