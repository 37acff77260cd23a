#include "device/cpu/memory/Arena.h"

#include "device/host/Resources.h"
#include "runtime/Error.h"

#include <algorithm>
#include <sys/resource.h>

namespace crosslane::cpu {
namespace {

constexpr size_t hugePageBytes = size_t{2} << 20;
constexpr size_t slackBytes = size_t{64} << 10;
/// As far as a 32-bit index of 16-byte elements reaches.
constexpr size_t widestGuardBytes = size_t{64} << 30;
/// No multiple of a page, so that equal buffers fall into different cache sets.
constexpr size_t paddingBytes = pageBytes + allocationAlignment;
/// With more allocations than this, a page of padding for each small one would cost too much.
constexpr size_t generouslyPadded = 4096;

size_t addressSpaceLimit() {
  rlimit limit{};
  return getrlimit(RLIMIT_AS, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
}

} // namespace

void Arena::reserve() {
  const size_t limit = addressSpaceLimit();
  const size_t bytes = roundUp(std::min(4 * totalMemory(), limit / 2), hugePageBytes);
  const size_t guardBytes = roundUp(std::min(widestGuardBytes, limit / 64), hugePageBytes);
  reservation = Mapping(bytes, Access::None, guardBytes);
  // A program with little data should not wait for a huge page to be cleared.
  preferHugePages({reservation.data() + hugePageBytes, bytes - hugePageBytes});
  freeList.give(slackBytes, bytes - (2 * slackBytes));
}

size_t Arena::extentFor(size_t bytes) const {
  const bool generous = bytes >= 4 * paddingBytes || extents.size() < generouslyPadded;
  return roundUp(bytes, allocationAlignment) + (generous ? paddingBytes : allocationAlignment);
}

bool Arena::canAfford(size_t bytes) {
  const auto fits = [&] { return usedBytes <= budget && bytes <= budget - usedBytes; };
  if (fits())
    return true;
  discardIdlePages();
  budget = std::max(budget, availableMemory());
  return fits();
}

void Arena::makeAccessible(size_t end) {
  if (end <= accessibleBytes)
    return;
  // Up to a huge page's boundary, or the system could not use one there.
  const auto base = reinterpret_cast<uintptr_t>(reservation.data());
  end = std::min(roundUp(base + end, hugePageBytes) - base, reservation.size());
  setAccess({reservation.data() + accessibleBytes, end - accessibleBytes}, Access::ReadWrite);
  accessibleBytes = end;
}

std::byte *Arena::allocate(size_t bytes) {
  require(canAfford(bytes), Fault::OutOfMemory, "the machine does not have that much memory free");
  if (!reservation.data())
    reserve();
  const size_t extent = extentFor(bytes);
  const std::optional<size_t> offset = freeList.take(extent);
  if (!offset)
    throw Error(Fault::OutOfMemory, "out of address space");
  const size_t end = *offset + extent;
  try {
    makeAccessible(end + slackBytes);
  } catch (const Error &) {
    freeList.give(*offset, extent);
    throw;
  }

  const size_t reusedBytes = std::clamp(highWater, *offset, end) - *offset;
  idleBytes -= std::min(idleBytes, reusedBytes);
  highWater = std::max(highWater, end);
  usedBytes += extent;
  extents.emplace(*offset, extent);
  if (usedBytes + idleBytes > budget)
    discardIdlePages();
  return reservation.data() + *offset;
}

void Arena::release(std::byte *start) {
  const auto entry = extents.extract(start - reservation.data());
  freeList.give(entry.key(), entry.mapped());
  usedBytes -= entry.mapped();
  idleBytes += entry.mapped();
  if (idleBytes > budget / 4)
    discardIdlePages();
}

void Arena::discardIdlePages() {
  for (const auto &[offset, bytes] : freeList.ranges())
    if (offset < accessibleBytes)
      discardPages({reservation.data() + offset, std::min(bytes, accessibleBytes - offset)});
  idleBytes = 0;
}

MemoryUsage Arena::usage() {
  if (budget == 0)
    budget = availableMemory();
  return {budget - std::min(budget, usedBytes), totalMemory()};
}

} // namespace crosslane::cpu
