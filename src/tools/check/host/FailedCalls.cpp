#include "tools/check/host/FailedCalls.h"

#include "support/HostMemory.h"
#include "tools/check/host/CheckedMemory.h"
#include "tools/check/report/Wording.h"
#include "tools/findings/Hook.h"

namespace crosslane::check {
namespace {

using findings::IfRead;
using Use = RefusedMemory::Use;

/// A loop may fail for ever.
constexpr unsigned mostEntriesOfOneCall = 1000;

thread_local bool hasLoggedFailure = false;

} // namespace

bool FailedCalls::hasUnread() { return hasLoggedFailure; }

void FailedCalls::settle() {
  hasLoggedFailure = false;
  checker.log.write({.hostThread = gettid()});
}

void FailedCalls::add(const FailedCall &call, const HostStack &stack) {
  // Every call fails once a kernel has, and a deadlock has its own finding.
  const bool isKernelFault = call.fault && isSticky(*call.fault);
  if ((isKernelFault && std::exchange(hasMetKernelFault, true)) || call.fault == Fault::Deadlocked)
    return;
  if (timesLogged[&stack] == mostEntriesOfOneCall)
    return;
  ++timesLogged[&stack];
  Finding finding{
      .kind = kind::apiMisuse,
      .severity = call.matters ? Severity::Error : Severity::Warning,
      .message =
          fmt::format("{} failed with {}, and the error is never read", call.name, call.error),
      .hint = call.returnsError ? "test what the call returns"
                                : "a launch returns nothing: ask for the last error after it",
      .locations = {stack.locate(call.reason.empty() ? "called here" : call.reason, true)},
      .ifRead = IfRead::Dropped,
      .returnsError = call.returnsError,
      .hostThread = gettid()};
  if (call.memory)
    blameMemory(finding, call);
  checker.log.write(finding);
  crosslaneFinding(toLogLine(finding).c_str());
  hasLoggedFailure = true;
}

void FailedCalls::blameMemory(Finding &finding, const FailedCall &call) {
  const RefusedMemory &memory = *call.memory;
  const auto address = reinterpret_cast<uintptr_t>(memory.start);
  const auto buffer = reinterpret_cast<uintptr_t>(memory.buffer);
  Region *region = checker.regions.nearest(memory.buffer ? buffer : address);
  Target target = region ? Target::of(*region) : Target{.space = Space::Global};
  if (memory.buffer) {
    target.start = buffer;
    target.bytes = memory.bufferBytes;
  }
  const Subject subject(target, address, nullptr, Vocabulary::of(""));
  const auto blame = [&](const char *kind, std::string what, const char *hint, IfRead ifRead) {
    finding.kind = kind;
    finding.message = fmt::format("{} {}, and fails with {}", call.name, what, call.error);
    finding.hint = hint;
    finding.ifRead = ifRead;
  };
  const char *verb = memory.use == Use::Read    ? "reads"
                     : memory.use == Use::Write ? "writes"
                                                : "moves";
  if (region && region->isFreed && memory.use == Use::Free)
    blame(kind::useAfterFree, "frees " + subject.text() + " a second time",
          "free each allocation once; a copied owner of the pointer is the usual cause",
          IfRead::Warning);
  else if (region && region->isFreed)
    blame(kind::useAfterFree, fmt::format("{} {} that has been freed", verb, subject.text()),
          "free it only after its last use", IfRead::Warning);
  else if (memory.use != Use::Free && (region || memory.buffer))
    blame(kind::outOfBounds,
          fmt::format("{} {} at offset {} of {} of {}", verb, counted(memory.bytes, "byte"),
                      subject.memory.offset, counted(target.bytes, "byte"), subject.text()),
          "sizes and offsets count bytes; compare them with those of the allocation",
          IfRead::Warning);
  else if (!region && isAccessible(memory.start, 1, Touch::Read))
    blame(kind::hostPointer, "is given the host's memory in place of the device's",
          memory.use == Use::Free ? "free it with the call that matches its allocation"
                                  : "check the order of the pointers, and the direction",
          IfRead::Dropped);
  if (region || memory.buffer)
    subject.addTo(finding, nullptr);
}

} // namespace crosslane::check
