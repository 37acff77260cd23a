#include "device/cpu/running/FaultHandler.h"

#include "device/cpu/Processor.h"
#include "device/cpu/running/Runner.h"
#include "device/host/Threads.h"

/// Tells a debugger whether to let SIGSEGV through in silence, as the filter may deal with it.
extern "C" [[gnu::noinline]] void crosslaneExpectsFaults(uintptr_t expects) {
  asm volatile("" : : "r"(expects) : "memory");
}

namespace crosslane::cpu {
namespace {

std::array<struct sigaction, NSIG> previousActions;
std::atomic<FaultFilter> faultFilter = nullptr;
std::atomic<FaultCatcher> faultCatcher = nullptr;

bool wasSentByProcess(const siginfo_t &info) { return info.si_code <= 0; }

Ending endingFor(const Runner &runner, const siginfo_t &info) {
  if (info.si_signo == SIGILL)
    return {Fault::IllegalInstruction, "illegal instruction (undefined behaviour was reached)"};
  if (info.si_signo == SIGFPE)
    return {Fault::IllegalInstruction, "arithmetic exception"};
  if (runner.isOnStack(info.si_addr))
    return {Fault::StackOverflow, "stack overflow"};
  Ending ending{Fault::IllegalAddress, "illegal memory access"};
  // The processor does not tell an address that is outside the address space.
  if (info.si_code != SI_KERNEL)
    ending.address = info.si_addr;
  return ending;
}

void passOn(int signal, siginfo_t *info, void *context) {
  struct sigaction &stored = previousActions[signal];
  const struct sigaction previous = stored;
  if (previous.sa_handler == SIG_IGN && wasSentByProcess(*info))
    return;
  crosslaneExpectsFaults(0);
  if (previous.sa_handler == SIG_DFL || previous.sa_handler == SIG_IGN) {
    // A faulting instruction runs again on return, so a core dump shows the real place.
    sigaction(signal, &previous, nullptr);
    if (wasSentByProcess(*info))
      raise(signal);
    return;
  }

  sigset_t blocked = previous.sa_mask;
  if ((previous.sa_flags & SA_NODEFER) == 0)
    sigaddset(&blocked, signal);
  pthread_sigmask(SIG_BLOCK, &blocked, nullptr);
  if ((previous.sa_flags & SA_RESETHAND) != 0)
    stored.sa_handler = SIG_DFL;
  if ((previous.sa_flags & SA_SIGINFO) != 0)
    previous.sa_sigaction(signal, info, context);
  else
    previous.sa_handler(signal);
  crosslaneExpectsFaults(faultFilter != nullptr && stored.sa_handler != SIG_DFL ? 1 : 0);
}

bool isFiltered(const siginfo_t &info, const void *context) {
  const FaultFilter filter = faultFilter;
  if (!filter || info.si_signo != SIGSEGV || info.si_code != SEGV_ACCERR)
    return false;
  const int callersErrno = errno;
  const bool isDealtWith =
      filter(info.si_addr, faultedOnWrite(context), interruptedInstruction(context));
  errno = callersErrno;
  return isDealtWith;
}

void handle(int signal, siginfo_t *info, void *context) {
  if (isFiltered(*info, context))
    return;
  // A kernel's fault leaves by a jump, which would not unblock what the handler has blocked.
  pthread_sigmask(SIG_SETMASK, &static_cast<const ucontext_t *>(context)->uc_sigmask, nullptr);
  if (Runner *runner = Runner::active(); runner && !wasSentByProcess(*info))
    runner->endBlock(endingFor(*runner, *info), interruptedInstruction(context));
  if (const FaultCatcher catcher = faultCatcher; catcher && !wasSentByProcess(*info))
    catcher(signal, info->si_addr, interruptedInstruction(context));
  passOn(signal, info, context);
}

} // namespace

void filterFaults(FaultFilter filter) {
  faultFilter = filter;
  installFaultHandler();
  crosslaneExpectsFaults(1);
}

void catchFaults(FaultCatcher catcher) {
  faultCatcher = catcher;
  installFaultHandler();
}

void installFaultHandler() {
  [[maybe_unused]] static const bool isInstalled = [] {
    struct sigaction action{};
    action.sa_sigaction = handle;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    for (const int signal : faultSignals)
      sigaction(signal, &action, &previousActions[signal]);
    return true;
  }();
}

} // namespace crosslane::cpu
