// Kernels' calls about their own core. NocCalls.cpp and PrintCalls.cpp have the rest.
#include "device/tensix/check/RiscCheck.h"
#include "device/tensix/core/NocPort.h"
#include "device/tensix/core/Program.h"

#include <cstring>

namespace crosslane::tensix {
namespace {

/// The same source is built for each TRISC, so the one that does the work must have the line too.
void checkOwnerHasCall(Processor owner, const char *function) {
  Risc &risc = Risc::current();
  const Site &site = risc.site();
  const auto isTwin = [&](const Site &other) {
    return other.line == site.line && other.column == site.column &&
           std::strcmp(other.file, site.file) == 0;
  };
  if (std::ranges::any_of(risc.call.kernel->programs[static_cast<size_t>(owner)]->sites, isTwin))
    return;
  risc.report([&] {
    return Mistake{
        findings::kind::apiMisuse,
        fmt::format("{} does nothing under TRISC_{}", function, nameOf(risc.processor)),
        fmt::format("it is {}'s job; call it outside UNPACK(), MATH(), PACK() and their #ifdefs",
                    nameOf(owner))};
  });
}

} // namespace

extern "C" {

uint32_t crosslane_tt_argument_address(bool isCommon, uint32_t index) {
  Risc &risc = Risc::current();
  const size_t count = (isCommon ? risc.call.commonArguments : risc.call.arguments).size();
  if (index >= count)
    risc.report([&] {
      return Mistake{findings::kind::uninitialized,
                     fmt::format("{}runtime argument {} is used, but the host has set {}",
                                 isCommon ? "common " : "", index, count),
                     "pass it to SetRuntimeArgs, for every core that the kernel runs on",
                     findings::Severity::Warning};
    });
  return Core::argumentsAt(kindOf(risc.processor), isCommon) + (index * sizeof(uint32_t));
}

uint32_t crosslane_tt_coordinate(Coordinates which) {
  const Core &core = Risc::current().core;
  const Coordinate place = which < Coordinates::NocX ? core.place : core.onNoc(core.place);
  return which == Coordinates::LogicalX || which == Coordinates::NocX ? place.x : place.y;
}

uint32_t crosslane_tt_semaphore_address(uint32_t id) {
  if (id >= Model::semaphores)
    Risc::current().fail(
        {findings::kind::apiMisuse,
         fmt::format("there is no semaphore {}; a core has {}", id, Model::semaphores),
         "get_semaphore takes the id that CreateSemaphore returns"});
  return Core::firstSemaphore + (id * Model::l1Alignment);
}

void crosslane_tt_semaphore_wait(const volatile uint32_t *word, uint32_t value, bool acceptsMore) {
  Risc &risc = Risc::current();
  const auto address = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(word));
  const Place place = ownPlace(risc, address, sizeof *word);
  const std::atomic_ref current(*reinterpret_cast<uint32_t *>(place.bytes.data()));
  risc.waitUntil([&] { return acceptsMore ? current >= value : current == value; },
                 [&] {
                   return fmt::format("for {} to be {}{}: it is {}", risc.core.describe(address),
                                      acceptsMore ? "at least " : "", value, current.load());
                 });
  if (risc.check)
    risc.check->touch(place.bytes, Signals);
}

void crosslane_tt_poll(const void *address, uint64_t value) {
  Risc::current().notePoll(address, value);
}

void crosslane_tt_access(const void *address, uint64_t bytes, uint32_t traits) {
  Risc &risc = Risc::current();
  const uint64_t offset =
      reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(risc.core.l1.data());
  if (offset < firstArea)
    risc.check->touch(ownPlace(risc, offset, std::min<uint64_t>(bytes, UINT32_MAX)).bytes, traits);
}

void crosslane_tt_assert_fail(const char *condition) {
  Risc::current().fail(
      {findings::kind::apiMisuse, fmt::format("the assertion '{}' has failed", condition)});
}

#define BUFFER_CALL(name)                                                                          \
  void crosslane_tt_cb_##name(uint32_t index, uint32_t pages) {                                    \
    Risc &risc = Risc::current();                                                                  \
    risc.core.buffer(risc, index).name(risc, pages);                                               \
  }
BUFFER_CALL(reserve)
BUFFER_CALL(push)
BUFFER_CALL(wait)
BUFFER_CALL(pop)

void crosslane_tt_cb_is_for_unpack(const char *function) {
  checkOwnerHasCall(Processor::Unpack, function);
}
void crosslane_tt_cb_is_for_pack(const char *function) {
  checkOwnerHasCall(Processor::Pack, function);
}

bool crosslane_tt_cb_has(uint32_t index, uint32_t pages, bool isAtBack) {
  Risc &risc = Risc::current();
  CircularBuffer &buffer = risc.core.buffer(risc, index);
  risc.notePoll(&buffer, buffer.front.pages + buffer.back.pages);
  if ((isAtBack ? buffer.freePages() : buffer.filledPages()) < pages)
    return false;
  isAtBack ? buffer.reserve(risc, pages) : buffer.wait(risc, pages); // For the checker's ordering.
  return true;
}

uint32_t crosslane_tt_cb_address(uint32_t index, bool isAtBack) {
  Risc &risc = Risc::current();
  // Kernels ask for the addresses of buffers that they then do not use.
  const CircularBuffer *buffer = risc.core.findBuffer(index);
  return buffer ? buffer->addressFor(risc, isAtBack ? buffer->back : buffer->front)
                : Core::noAddress;
}

BufferExtent crosslane_tt_cb_extent(uint32_t index) {
  Risc &risc = Risc::current();
  const CircularBuffer &buffer = risc.core.buffer(risc, index);
  return {buffer.address, buffer.bytes, buffer.pageBytes};
}

uint32_t crosslane_tt_from_unpack(uint32_t value) {
  Risc &risc = Risc::current();
  auto &mailboxes = risc.core.mailboxes;
  if (risc.processor == Processor::Unpack) {
    for (Core::Mailbox &mailbox : mailboxes)
      mailbox.emplace_back(value, risc.release());
    risc.core.hasProgressed = true;
    return value;
  }
  Core::Mailbox &mailbox = mailboxes[risc.processor == Processor::Math ? 0 : 1];
  risc.waitUntil([&] { return !mailbox.empty(); },
                 [] { return std::string("for UNPACK to pass it a value"); }, true);
  const auto [sent, stamp] = mailbox.front();
  mailbox.pop_front();
  risc.acquire(stamp);
  return sent;
}
}

} // namespace crosslane::tensix
