#include "device/mncore/run/Machine.h"

#include "device/mncore/Inferred.h"

#include <algorithm>
#include <sys/mman.h>

namespace crosslane::mncore {
namespace {

constexpr uint32_t pageLongWords = l1bmLongWords;

Chip &mapZeros(Chip *inPlaceOf) {
  void *start =
      mmap(inPlaceOf, sizeof(Chip), PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (inPlaceOf ? MAP_FIXED : 0), -1, 0);
  if (start == MAP_FAILED)
    throw std::bad_alloc();
#ifdef MADV_NOHUGEPAGE
  // One step touches a few rows in every L1B, which huge pages would turn into the whole chip.
  madvise(start, sizeof(Chip), MADV_NOHUGEPAGE);
#endif
  return *static_cast<Chip *>(start);
}

uint32_t keyOf(Space space, unsigned group, uint32_t address) {
  return (address / pageLongWords * groupCount + group) * 2 + (space == Space::Pdm);
}

/// Calls `visit` with each part's address, and its offset and length in the whole.
void forEachPage(Space space, uint32_t address, size_t longWords, auto visit) {
  for (size_t done = 0; done < longWords;) {
    const uint32_t at = (address + done) & (longWordsOf(space) - 1);
    const size_t length = std::min<size_t>(longWords - done, pageLongWords - at % pageLongWords);
    visit(at, done, length);
    done += length;
  }
}

} // namespace

void L1b::forwardOutputs(const Step &step) {
  if (!step.forwards)
    return;
  for (unsigned unit = 0; unit < unitCount; ++unit)
    forwardedBus[unit] ^= step.uses(static_cast<Unit>(unit));
  if (inferred::idleMatrixReadForwardsZero && !step.matrixRead &&
      forwarded(Unit::MatrixRead).width != 0) {
    output(Unit::MatrixRead).width = 0;
    forwardedBus[static_cast<int>(Unit::MatrixRead)] ^= 1;
  }
}

Machine::Machine() : chip(mapZeros(nullptr)) {}

Machine::~Machine() { munmap(&chip, sizeof(Chip)); }

LongWord *Machine::pageOf(Space space, unsigned unit, uint32_t address) const {
  if (space == Space::L1bm)
    return chip.l1bs[unit].l1bm.data();
  if (space == Space::L2bm)
    return &chip.l2bms[unit][address - address % pageLongWords];
  const auto found = pages.find(keyOf(space, unit, address));
  return found == pages.end() ? nullptr : found->second->data();
}

void Machine::load(Space space, unsigned unit, uint32_t address, std::span<LongWord> data) const {
  forEachPage(space, address, data.size(), [&](uint32_t at, size_t offset, size_t length) {
    if (const LongWord *page = pageOf(space, unit, at))
      std::copy_n(page + at % pageLongWords, length, &data[offset]);
    else
      std::fill_n(&data[offset], length, 0);
  });
}

void Machine::store(Space space, unsigned unit, uint32_t address, std::span<const LongWord> data) {
  forEachPage(space, address, data.size(), [&](uint32_t at, size_t offset, size_t length) {
    LongWord *page = pageOf(space, unit, at);
    if (!page)
      page = pages.emplace(keyOf(space, unit, at), std::make_unique<Page>()).first->second->data();
    std::copy_n(&data[offset], length, page + at % pageLongWords);
  });
}

void Machine::clearDram(unsigned group, uint32_t address, uint32_t longWords) {
  forEachPage(Space::Dram, address, longWords, [&](uint32_t at, size_t, size_t length) {
    if (length == pageLongWords)
      pages.erase(keyOf(Space::Dram, group, at));
    else if (LongWord *page = pageOf(Space::Dram, group, at))
      std::fill_n(page + at % pageLongWords, length, 0);
  });
}

void Machine::clearChip() { mapZeros(&chip); }

} // namespace crosslane::mncore
