#include "bots/match/processes/keeper.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <system_error>

#include "bots/match/processes/process_table.hpp"

namespace inarow::match {
namespace {

constexpr int cannot_run = 127;

[[noreturn]] void become(std::vector<std::string>& command) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  ::setpgid(0, 0);  // so that a script's `kill 0` spares the keeper
  ::dup2(::open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  sigset_t none;
  sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  // Python would keep its last words from a pipe, and leave __pycache__ in the user's folder.
  ::setenv("PYTHONUNBUFFERED", "1", 1);
  ::setenv("PYTHONDONTWRITEBYTECODE", "1", 1);
  // An entrant that prints its environment would put it in a log that is handed back.
  for (const char* secret : {"INAROW_ADMIN_TOKEN", "INAROW_BUS", "INAROW_DB", "INAROW_JOIN_CODE"})
    ::unsetenv(secret);
  // Some WebSocket libraries would take even 127.0.0.1 through a proxy.
  const char* unproxied = std::getenv("no_proxy");
  ::setenv("no_proxy", fmt::format("127.0.0.1,{}", unproxied != nullptr ? unproxied : "").c_str(), 1);

  std::vector<char*> arguments;
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  ::execvp(arguments.front(), arguments.data());
  fmt::print(stderr, "inarow: cannot start {}: {}\n", command.front(), std::strerror(errno));
  ::_exit(cannot_run);
}

// The program's status, or nothing if the keeper was told to stop first.
std::optional<int> wait_for(pid_t program, int signals) {
  for (;;) {
    std::array<pollfd, 2> waits{pollfd{STDIN_FILENO, POLLIN, 0}, pollfd{signals, POLLIN, 0}};
    if (::poll(waits.data(), waits.size(), -1) < 0) continue;
    signalfd_siginfo signal{};
    if (waits[0].revents != 0 || ::read(signals, &signal, sizeof signal) < 0 || signal.ssi_signo != SIGCHLD) {
      return std::nullopt;
    }
    int status = 0;
    for (pid_t ended = 0; (ended = ::waitpid(-1, &status, WNOHANG)) > 0;) {
      if (ended == program) return status;
    }
  }
}

// One of them may start another meanwhile, so this goes on until the keeper has no child at all.
void kill_descendants() {
  ProcessTable table;
  for (;;) {
    pid_t ended = 0;
    while ((ended = ::waitpid(-1, nullptr, WNOHANG)) > 0) {
    }
    if (ended < 0) return;
    table.refresh();
    for (const pid_t pid : table.descendants_of(::getpid())) ::kill(pid, SIGKILL);
    ::usleep(5000);
  }
}

}  // namespace

int keep(std::vector<std::string> command, const std::filesystem::path& litter) {
  // Out of the group that is killed with the match, since that is when its work begins.
  ::setsid();
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  const rlimit no_core_files{};
  ::setrlimit(RLIMIT_CORE, &no_core_files);
  ::dup2(STDOUT_FILENO, STDERR_FILENO);
  fmt::print(stderr, "{}\n", ::getpid());

  sigset_t awaited;
  sigemptyset(&awaited);
  for (const int signal : {SIGCHLD, SIGHUP, SIGINT, SIGTERM}) sigaddset(&awaited, signal);
  ::sigprocmask(SIG_BLOCK, &awaited, nullptr);
  const int signals = ::signalfd(-1, &awaited, SFD_CLOEXEC);
  const pid_t program = signals < 0 ? -1 : ::fork();
  if (program < 0) throw std::system_error(errno, std::generic_category(), "cannot start " + command.front());
  if (program == 0) become(command);

  const std::optional<int> status = wait_for(program, signals);
  kill_descendants();
  if (!litter.empty()) ::unlink(litter.c_str());
  if (status && WIFEXITED(*status)) return WEXITSTATUS(*status);

  const int signal = status ? WTERMSIG(*status) : SIGKILL;
  std::signal(signal, SIG_DFL);
  ::sigprocmask(SIG_UNBLOCK, &awaited, nullptr);
  ::raise(signal);
  return EXIT_FAILURE;
}

}  // namespace inarow::match
