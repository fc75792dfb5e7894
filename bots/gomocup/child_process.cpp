#include "bots/gomocup/child_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>
#include <utility>

namespace inarow::bots {
namespace {

using namespace std::chrono_literals;

void close_end(int& descriptor) {
  if (descriptor >= 0) ::close(std::exchange(descriptor, -1));
}

// Group 0 is a new one, led by the process.
pid_t spawn(CommandLine command, int input, int output, pid_t group) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
  // Asio's sockets survive an exec, and a copy in the child would hold the bot's connection open.
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  posix_spawn_file_actions_addchdir_np(&files, command.folder.c_str());

  sigset_t ignored_here;
  sigemptyset(&ignored_here);
  sigaddset(&ignored_here, SIGPIPE);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &ignored_here);
  posix_spawnattr_setpgroup(&attributes, group);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  std::vector<char*> arguments;
  for (std::string& word : command.words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  pid_t pid = 0;
  const int error = posix_spawnp(&pid, arguments.front(), &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0)
    throw std::system_error(error, std::generic_category(), "cannot start " + command.words.front());
  return pid;
}

void reap(pid_t pid) {
  while (::waitpid(pid, nullptr, 0) < 0 && errno == EINTR) {
  }
}

}  // namespace

ChildProcess::Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (::pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  read_end = ends[0];
  write_end = ends[1];
}

ChildProcess::Pipe::~Pipe() {
  close_end(read_end);
  close_end(write_end);
}

ChildProcess::ChildProcess(const CommandLine& command) {
  // Writing to a program that has crashed must not end this one.
  std::signal(SIGPIPE, SIG_IGN);
  // The guard leads the process group, and kills it when the lifeline closes: even SIGKILL leaves nobody
  // behind.
  guard_ = spawn({{"/bin/sh", "-c", "read -r _; kill -s KILL 0"}, "/"}, lifeline_.read_end, STDERR_FILENO, 0);
  try {
    child_ = spawn(command, input_.read_end, output_.write_end, guard_);
  } catch (const std::system_error&) {
    kill_all();
    throw;
  }
  close_end(input_.read_end);
  close_end(output_.write_end);
  ::fcntl(input_.write_end, F_SETFL, O_NONBLOCK);
}

ChildProcess::~ChildProcess() { kill_all(); }

void ChildProcess::kill_all() {
  ::kill(-guard_, SIGKILL);
  reap(guard_);
  if (child_ == 0 || status_) return;
  ::kill(child_, SIGKILL);  // in case it has left the group
  reap(child_);
}

void ChildProcess::write(std::string_view text) {
  unwritten_ += text;
  const ssize_t count = ::write(input_.write_end, unwritten_.data(), unwritten_.size());
  if (count > 0) unwritten_.erase(0, static_cast<std::size_t>(count));
  if (count < 0 && errno == EPIPE) unwritten_.clear();
}

std::optional<std::string> ChildProcess::read(std::chrono::milliseconds wait) {
  // Asked first, so that its last words are not missed. A helper of its own may keep the pipe open.
  const bool gone = exited();
  std::array<pollfd, 2> waits{pollfd{output_.read_end, POLLIN, 0},
                              pollfd{unwritten_.empty() ? -1 : input_.write_end, POLLOUT, 0}};
  if (::poll(waits.data(), waits.size(), static_cast<int>(wait.count())) < 0) return "";
  if (waits[1].revents != 0) write("");
  if (waits[0].revents == 0) return gone ? std::nullopt : std::optional<std::string>("");
  std::array<char, 16384> block{};
  const ssize_t count = ::read(output_.read_end, block.data(), block.size());
  if (count <= 0) return std::nullopt;
  return std::string(block.data(), static_cast<std::size_t>(count));
}

bool ChildProcess::exited() {
  int status = 0;
  if (!status_ && ::waitpid(child_, &status, WNOHANG) == child_) status_ = status;
  return status_.has_value();
}

std::optional<std::string> ChildProcess::ending(std::chrono::milliseconds wait) {
  const auto deadline = std::chrono::steady_clock::now() + wait;
  while (!exited()) {
    if (std::chrono::steady_clock::now() >= deadline) return std::nullopt;
    if (!read(5ms)) std::this_thread::sleep_for(1ms);
  }
  const int status = status_.value_or(0);
  if (WIFSIGNALED(status)) return fmt::format("crashed ({})", ::strsignal(WTERMSIG(status)));
  return fmt::format("exited with code {}", WEXITSTATUS(status));
}

}  // namespace inarow::bots
