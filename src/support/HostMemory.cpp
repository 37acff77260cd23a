// Linux has no call that tests an address, but these two fail with EFAULT on a bad one and do
// nothing on a good one.
#include "support/HostMemory.h"

#include <cerrno>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace crosslane {
namespace {

constexpr uintptr_t wordBytes = 8;
constexpr uintptr_t smallestPageBytes = 4096;

/// The new signal mask is read before the invalid operation is refused.
long tryToRead(uintptr_t word) { return syscall(SYS_rt_sigprocmask, -1, word, nullptr, wordBytes); }

/// Atomically adds 0 to the word.
long tryToWrite(uintptr_t word) {
  uint32_t unwatched = 0;
  return syscall(SYS_futex, &unwatched, FUTEX_WAKE_OP_PRIVATE, 0, nullptr, word,
                 FUTEX_OP(FUTEX_OP_ADD, 0, FUTEX_OP_CMP_NE, 0));
}

bool canTouch(uintptr_t address, Touch access) {
  const uintptr_t word = address & ~(wordBytes - 1);
  const int callersErrno = errno;
  const long result = access == Touch::Read ? tryToRead(word) : tryToWrite(word);
  const bool faulted = result == -1 && errno == EFAULT;
  errno = callersErrno;
  return !faulted;
}

} // namespace

bool isAccessible(const void *start, size_t bytes, Touch access) {
  const auto first = reinterpret_cast<uintptr_t>(start);
  const uintptr_t last = first + (bytes - 1);
  if (first < smallestPageBytes || last < first)
    return false;
  const bool isOnePage = first / smallestPageBytes == last / smallestPageBytes;
  return canTouch(first, access) && (isOnePage || canTouch(last, access));
}

} // namespace crosslane
