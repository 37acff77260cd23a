#include "device/cpu/loader/DebuggerEntry.h"

#include "runtime/Process.h"

#include <mutex>
#include <thread>

namespace crosslane::cpu {

enum class JitAction : uint32_t { None, Register, Unregister };

struct JitDescriptor {
  uint32_t version = 1;
  JitAction action = JitAction::None;
  JitCodeEntry *subject = nullptr;
  JitCodeEntry *first = nullptr;
};

// GDB looks for these names in each library. They are exported, to survive stripping, and
// protected, so that we never use those of another JIT in the process.
extern "C" {
[[gnu::visibility("protected")]] constinit JitDescriptor __jit_debug_descriptor;

[[gnu::visibility("protected"), gnu::noinline]] void __jit_debug_register_code() {
  asm volatile("" : : : "memory");
}
}

namespace {

constinit std::mutex listMutex;
std::thread::id exitingThread;

/// GDB loses the process, and its exit status, if it ends while another thread is announcing.
void silenceOtherThreads() {
  if (isForkedChild())
    return;
  const std::scoped_lock lock(listMutex);
  exitingThread = std::this_thread::get_id();
}

void announce(JitAction action, JitCodeEntry &entry) {
  if (exitingThread != std::thread::id() && exitingThread != std::this_thread::get_id())
    return;
  __jit_debug_descriptor.action = action;
  __jit_debug_descriptor.subject = &entry;
  __jit_debug_register_code();
}

} // namespace

DebuggerEntry::DebuggerEntry(std::string placedObject)
    : object(std::move(placedObject)),
      entry{.object = object.data(), .objectBytes = object.size()} {
  [[maybe_unused]] static const int status = std::atexit(silenceOtherThreads);
  const std::scoped_lock lock(listMutex);
  entry.next = __jit_debug_descriptor.first;
  if (entry.next)
    entry.next->previous = &entry;
  __jit_debug_descriptor.first = &entry;
  announce(JitAction::Register, entry);
}

DebuggerEntry::~DebuggerEntry() {
  const std::scoped_lock lock(listMutex);
  (entry.previous ? entry.previous->next : __jit_debug_descriptor.first) = entry.next;
  if (entry.next)
    entry.next->previous = entry.previous;
  announce(JitAction::Unregister, entry);
}

} // namespace crosslane::cpu
