#include "cli/system/Child.h"

#include "cli/system/Process.h"
#include "support/Descriptor.h"

#include <array>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>

namespace crosslane::cli {
namespace {

sigset_t setOf(std::initializer_list<int> signals) {
  sigset_t set;
  sigemptyset(&set);
  for (const int signal : signals)
    sigaddset(&set, signal);
  return set;
}

const sigset_t awaited =
    setOf({SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM});

/// A terminal sends the signals of its keys to the program as well.
bool reachedChildToo(const siginfo_t &signal) {
  return signal.si_code == SI_KERNEL && (signal.si_signo == SIGINT || signal.si_signo == SIGQUIT);
}

[[noreturn]] void dieBySignal(int signal) {
  prctl(PR_SET_DUMPABLE, 0); // Our core file would replace the program's.
  std::signal(signal, SIG_DFL);
  const sigset_t only = setOf({signal});
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  raise(signal);
  _exit(128 + signal);
}

} // namespace

sigset_t holdSignals() {
  std::signal(SIGCHLD, SIG_DFL); // If it is ignored, children leave no status.
  sigset_t held = awaited;
  sigaddset(&held, SIGPIPE); // As in `crosslane check ... 2>&1 | head`.
  sigset_t previous;
  pthread_sigmask(SIG_BLOCK, &held, &previous);
  return previous;
}

Child::Child(const Path &executable, const Words &arguments, const sigset_t &signalMask,
             const Streams &streams) {
  const std::vector<char *> pointers = argumentVector(arguments);
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    failToStart(arguments.front(), errno);
  const Descriptor reader(ends[0]);
  process = fork();
  if (process == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL); // The one signal that we cannot pass on.
    pthread_sigmask(SIG_SETMASK, &signalMask, nullptr);
    for (int stream = 0; const std::optional<int> given : streams) {
      if (given)
        dup2(*given, stream);
      ++stream;
    }
    execvp(executable.c_str(), pointers.data());
    const int error = errno;
    _exit(write(ends[1], &error, sizeof error) < 0 ? 1 : 0);
  }
  int error = errno;
  close(ends[1]);
  if (process < 0 || read(reader.number, &error, sizeof error) > 0)
    failToStart(arguments.front(), error);
}

Child::~Child() {
  if (process != 0 && kill(process, SIGKILL) == 0)
    waitpid(process, nullptr, 0);
}

std::optional<Ending> Child::wait(std::chrono::milliseconds patience) {
  const timespec limit = {patience.count() / 1000, patience.count() % 1000 * 1'000'000};
  siginfo_t signal{};
  if (sigtimedwait(&awaited, &signal, &limit) > 0 && signal.si_signo != SIGCHLD &&
      !reachedChildToo(signal))
    kill(process, signal.si_signo);
  int status = 0;
  if (waitpid(process, &status, WNOHANG) != process)
    return std::nullopt;
  process = 0;
  return WIFEXITED(status) ? Ending{.status = WEXITSTATUS(status)}
                           : Ending{.signal = WTERMSIG(status)};
}

Ending Child::waitForEnd() {
  for (;;)
    if (const std::optional<Ending> ending = wait(std::chrono::seconds(1)))
      return *ending;
}

int statusOrDie(const Ending &ending) {
  if (ending.signal != 0)
    dieBySignal(ending.signal);
  return ending.status;
}

} // namespace crosslane::cli
