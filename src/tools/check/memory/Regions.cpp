#include "tools/check/memory/Regions.h"

namespace crosslane::check {
namespace {

/// Each may split a mapping in three, and a process can have only some 65,000.
constexpr size_t mostFreedRegions = 16384;

template <typename Map> Region *startingAtOrBefore(const Map &regions, uintptr_t address) {
  const auto after = regions.upper_bound(address);
  return after != regions.begin() ? std::prev(after)->second.get() : nullptr;
}

} // namespace

Region *Regions::allocate(Home home, Space space, size_t bytes, const Deed &birth) {
  Arena &arena = home == Home::Device ? device : home == Home::Host ? host : heap;
  auto region = std::make_shared<Region>();
  region->initialisation.reset(bytes, Initialisation::unset);
  while ((region->base = arena.take(bytes)) == 0) {
    if (freed.empty())
      return nullptr;
    forgetOldestFreed();
  }
  region->bytes = bytes;
  region->toStorage = arena.toStorage();
  region->history = std::make_unique<AccessHistory>(bytes);
  region->space = space;
  region->arena = &arena;
  region->isOpenToHost = home == Home::Host;
  region->birth = birth;
  usedBytes += bytes;
  return (allocated[region->base] = region).get();
}

void Regions::release(Region &region, const Deed &deed) {
  region.isFreed = true;
  region.release = deed;
  region.initialisation = {};
  region.history.reset();
  region.guards.clear();
  region.arena->discard(region.base, region.bytes);
  usedBytes -= region.bytes;
  freed.push_back(region.base);
  if (freed.size() > mostFreedRegions)
    forgetOldestFreed();
}

void Regions::forgetOldestFreed() {
  const std::shared_ptr<Region> region = allocated.extract(freed.front()).mapped();
  freed.pop_front();
  region->arena->give(region->base, region->bytes);
}

Region &Regions::adopt(uintptr_t base, size_t bytes, Space space) {
  Region *before = startingAtOrBefore(adopted, base);
  if (before && base + bytes <= before->base + before->bytes)
    return *before;
  const bool overlapsBefore = before && base < before->base + before->bytes;
  adopted.erase(adopted.lower_bound(overlapsBefore ? before->base : base),
                adopted.lower_bound(base + bytes));
  auto region = std::make_shared<Region>();
  region->base = base;
  region->bytes = bytes;
  region->initialisation.reset(bytes, Initialisation::set);
  region->history = std::make_unique<AccessHistory>(bytes);
  region->space = space;
  return *(adopted[base] = region);
}

Region *Regions::find(uintptr_t address) const {
  if (Region *region = startingAtOrBefore(allocated, address); region && region->reaches(address))
    return region;
  Region *region = startingAtOrBefore(adopted, address);
  return region && address - region->base < region->bytes ? region : nullptr;
}

Region *Regions::nearest(uintptr_t address) const {
  const auto inArena = [&](Region *region) {
    return region && region->arena->contains(address) ? region : nullptr;
  };
  const auto next = allocated.upper_bound(address);
  Region *before = inArena(startingAtOrBefore(allocated, address));
  Region *after = inArena(next != allocated.end() ? next->second.get() : nullptr);
  if (!before || !after)
    return before ? before : after;
  return before->reaches(address) || address - before->base - before->bytes <= after->base - address
             ? before
             : after;
}

std::vector<Region *> Regions::live() const {
  std::vector<Region *> regions;
  for (const auto &[base, region] : allocated)
    if (!region->isFreed)
      regions.push_back(region.get());
  return regions;
}

void noteHostWrites(Region &region, uintptr_t address, size_t bytes, uint64_t stamp) {
  static std::pair<uintptr_t, uint64_t> lastUntouched;
  if (!region.isOpenToHost)
    return;
  for (uintptr_t page = address & ~(cpu::pageBytes - 1); page < address + bytes;
       page += cpu::pageBytes) {
    const size_t offset = page - region.base;
    const size_t pageEnd = std::min(offset + cpu::pageBytes, region.bytes);
    const size_t begin = std::max(offset, address - region.base);
    const size_t end = std::min(pageEnd, address + bytes - region.base);
    if (region.initialisation.isSet(begin, end - begin))
      continue;
    if (lastUntouched != std::pair(page, stamp) && wasTouchedByHost(page))
      region.initialisation.markSet(offset, pageEnd - offset);
    else
      lastUntouched = {page, stamp};
  }
}

} // namespace crosslane::check
