#include "tools/check/host/Leaks.h"

#include "tools/check/host/CheckedMemory.h"
#include "tools/check/report/Wording.h"

namespace crosslane::check {

void reportLeaks(const Regions &regions, Log &log) {
  struct Leak {
    Region *first = nullptr;
    size_t allocations = 0;
    size_t bytes = 0;
  };
  std::map<Deed, Leak> leaks;
  for (Region *region : regions.live()) {
    // Swift never releases its globals, and nothing releases what has no autorelease pool.
    if (&region->owner->words() == &Vocabulary::of("metal") || (region->flags & runtimesOwn) != 0)
      continue;
    Leak &leak = leaks.try_emplace(*region->birth, region).first->second;
    ++leak.allocations;
    leak.bytes += region->bytes;
  }
  for (const auto &[birth, leak] : leaks) {
    const CheckedMemory &owner = *leak.first->owner;
    const Subject subject(Target::of(*leak.first), leak.first->base, nullptr, owner.words());
    // Counted references, and a garbage collector above them, often outlast the program.
    const bool isExcusable = owner.mapsBuffers || regions.isOnHeap(*leak.first);
    log.write({.kind = kind::leak,
               .severity = isExcusable ? Severity::Warning : Severity::Error,
               .message = fmt::format("{} of {} in {} {} never freed", counted(leak.bytes, "byte"),
                                      subject.text(), counted(leak.allocations, "allocation"),
                                      leak.bytes == 1 ? "was" : "were"),
               .hint = "free it before the program ends",
               .locations = {locate(birth, "allocated here", true)},
               .memory = subject.memory});
  }
}

} // namespace crosslane::check
