#include "device/cpu/running/Services.h"

#include "device/cpu/CpuModule.h"
#include "device/cpu/ServiceTable.h"
#include "device/cpu/debugging/DebuggedBlocks.h"
#include "device/cpu/loader/Helpers.h"
#include "device/cpu/running/Runner.h"
#include "device/cpu/scheduling/Scheduling.h"

#include <cstring>

namespace crosslane::cpu {
namespace {

DeviceState &runningDevice() { return Runner::active()->grid().kernel.module().device(); }

/// The byte before a return address lies in the call, and so has the call's line.
const void *callBefore(const void *returnAddress) {
  return static_cast<const std::byte *>(returnAddress) - 1;
}

/// While it lives, a fault in our code is put down to the kernel's call.
class CalledFrom {
public:
  explicit CalledFrom(const void *returnAddress) { mark(callBefore(returnAddress)); }
  CalledFrom(const CalledFrom &) = delete;
  CalledFrom &operator=(const CalledFrom &) = delete;
  ~CalledFrom() { mark(nullptr); }

private:
  static void mark(const void *site) {
    std::atomic_signal_fence(std::memory_order_seq_cst);
    Runner::active()->callSite = site;
    std::atomic_signal_fence(std::memory_order_seq_cst);
  }
};

/// Overflows a nearly full stack now, and not later under a lock that would then stay taken.
[[gnu::noinline]] void probeStack() {
  constexpr size_t neededBytes = size_t{24} << 10;
  volatile char room[neededBytes];
  for (size_t offset = neededBytes; offset > 0; offset -= pageBytes)
    room[offset - pageBytes] = 0;
  static_cast<void>(room);
}

abi::BlockContext *blockContext() { return &Runner::active()->context; }

int print(const char *format, const std::byte *arguments) noexcept {
  const CalledFrom call(__builtin_return_address(0));
  if (!format)
    return -1;
  probeStack();
  std::string &text = Runner::active()->printedText;
  text.clear();
  const int count = formatPacked(text, format, arguments);
  runningDevice().output.append(text);
  return count;
}

[[noreturn]] void failAssertion(const char *expression, const char *file, uint32_t line,
                                const char *function) noexcept {
  const CalledFrom call(__builtin_return_address(0));
  probeStack();
  const auto copy = [](const char *text) { return text ? text : ""; };
  Runner &runner = *Runner::active();
  runner.assertion = {copy(expression), copy(file), line, copy(function)};
  runner.endBlock({Fault::AssertFailed, "failed assertion"}, nullptr);
}

[[noreturn]] void trap(uint32_t kind) {
  const Ending ending = static_cast<abi::Trap>(kind) == abi::Trap::Misaligned
                            ? Ending{Fault::MisalignedAddress, "misaligned memory access"}
                            : Ending{Fault::Trapped, "trap"};
  Runner::active()->endBlock(ending, callBefore(__builtin_return_address(0)));
}

void *allocate(uint64_t bytes) noexcept {
  const CalledFrom call(__builtin_return_address(0));
  probeStack();
  return runningDevice().heap.allocate(bytes);
}

void release(void *start) noexcept {
  const CalledFrom call(__builtin_return_address(0));
  probeStack();
  if (!runningDevice().heap.release(start))
    Runner::active()->endBlock({Fault::IllegalAddress, "invalid free of a pointer", start},
                               nullptr);
}

uint64_t nanosecondClock() {
  return std::chrono::nanoseconds(Clock::now().time_since_epoch()).count();
}

uint32_t addressSpace(const void *address) {
  enum : uint8_t { Global = 1, Shared = 3, Constant = 4, Private = 5 };
  const Runner &runner = *Runner::active();
  if (runner.isShared(address))
    return Shared;
  if (runner.isPrivate(address))
    return Private;
  return runner.grid().kernel.module().isConstant(address) ? Constant : Global;
}

void tellWatcher(uint32_t site, uint32_t firstThread, uint64_t lanes, uint32_t uniformOperands) {
  const CalledFrom call(__builtin_return_address(0));
  Runner::active()->watcher->onEvent(site, firstThread, lanes, uniformOperands);
}

/// It serves for memcpy too, and is as quick.
void *moveBytes(void *to, const void *from, size_t bytes) {
  const CalledFrom call(__builtin_return_address(0));
  return std::memmove(to, from, bytes);
}

void *setBytes(void *to, int value, size_t bytes) {
  const CalledFrom call(__builtin_return_address(0));
  return std::memset(to, value, bytes);
}

void *findService(std::string_view name) {
  if (name.starts_with("debug."))
    return findDebuggingService(name);
  void *found = findIn({{"context", blockContext},
                        {"printf", print},
                        {"assert.fail", failAssertion},
                        {"trap", trap},
                        {"malloc", allocate},
                        {"free", release},
                        {"clock", nanosecondClock},
                        {"watch", tellWatcher},
                        {"address.space", addressSpace}},
                       name);
  return found ? found : findSchedulingService(name);
}

} // namespace

void *findRuntimeSymbol(std::string_view name) {
  if (const std::string_view prefix = abi::servicePrefix; name.starts_with(prefix))
    return findService(name.substr(prefix.size()));
  void *found = findIn({{"memcpy", moveBytes}, {"memmove", moveBytes}, {"memset", setBytes}}, name);
  return found ? found : findCodeGeneratorHelper(name);
}

void blockIsStalled() {
  // What the block waits for may have died. Only the first fault is kept, so this one is not seen.
  if (Runner::active()->grid().fault.isRaised())
    Runner::active()->endBlock({Fault::Trapped, "trap"}, nullptr);
  probeStack();
  const auto giveWay = [] { runningDevice().scheduler.reportStall(); };
  if (BlockWatcher *watcher = Runner::active()->watcher)
    watcher->onStall(giveWay);
  else
    giveWay();
}

void blockLacksStacks() {
  Runner::active()->endBlock({Fault::OutOfMemory, "out of address space for the threads' stacks"},
                             nullptr);
}

} // namespace crosslane::cpu
