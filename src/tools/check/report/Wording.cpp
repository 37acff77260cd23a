#include "tools/check/report/Wording.h"

#include "tools/findings/Places.h"

#include <fmt/ranges.h>

namespace crosslane::check {
namespace {

constexpr Vocabulary cudaWords{"thread",
                               "block",
                               "warp",
                               "shared",
                               "__syncthreads()",
                               "__syncthreads()",
                               "__syncwarp()",
                               "__threadfence()",
                               "atomicAdd",
                               "cudaMemset",
                               "stream",
                               "cudaStreamSynchronize or cudaDeviceSynchronize",
                               "cudaStreamWaitEvent"};

constexpr Vocabulary hipWords = [] {
  Vocabulary words = cudaWords;
  words.fill = "hipMemset";
  words.waitForQueue = "hipStreamSynchronize or hipDeviceSynchronize";
  words.waitForEvent = "hipStreamWaitEvent";
  return words;
}();

constexpr Vocabulary openClWords{"work-item",
                                 "work-group",
                                 "sub-group",
                                 "local",
                                 "barrier(CLK_LOCAL_MEM_FENCE)",
                                 "barrier(CLK_GLOBAL_MEM_FENCE)",
                                 "a barrier",
                                 "mem_fence(CLK_GLOBAL_MEM_FENCE)",
                                 "atomic_add",
                                 "clEnqueueFillBuffer",
                                 "queue",
                                 "clFinish or clWaitForEvents",
                                 "its list of events to wait for"};

constexpr Vocabulary metalWords{"thread",
                                "threadgroup",
                                "SIMD-group",
                                "threadgroup",
                                "threadgroup_barrier(mem_flags::mem_threadgroup)",
                                "threadgroup_barrier(mem_flags::mem_device)",
                                "simdgroup_barrier()",
                                "atomic_thread_fence()",
                                "atomic_fetch_add_explicit",
                                "fillBuffer",
                                "command queue",
                                "waitUntilCompleted",
                                "an event, or a memory barrier if the encoder is concurrent",
                                "device"};

constexpr const char *spaceNames[] = {"global",  "constant", "shared", "private",
                                      "managed", "pinned",   "host"};

std::vector<uint32_t> positionOf(uint64_t index, const Dimensions &size) {
  return {static_cast<uint32_t>(index % size[0]), static_cast<uint32_t>(index / size[0] % size[1]),
          static_cast<uint32_t>(index / size[0] / size[1])};
}

std::vector<uint32_t> positionInBlock(const Thread &thread) {
  const Operation &launch = thread.launch;
  const std::vector<uint32_t> block = positionOf(thread.block, launch.grid);
  Dimensions size = launch.block;
  for (size_t axis = 0; axis < size.size(); ++axis)
    if (launch.lastBlock[axis] != 0 && block[axis] == launch.grid[axis] - 1)
      size[axis] = launch.lastBlock[axis];
  return positionOf(thread.index, size);
}

std::string subscripts(int64_t offset, std::span<const uint64_t> strides) {
  std::string text;
  for (const auto stride : strides) {
    const auto step = static_cast<int64_t>(std::max<uint64_t>(stride, 1));
    const int64_t index = (offset / step) - (offset % step < 0 ? 1 : 0);
    text += fmt::format("[{}]", index);
    offset -= index * step;
  }
  return text;
}

} // namespace

const Vocabulary &Vocabulary::of(std::string_view dialect) {
  if (dialect == "metal")
    return metalWords;
  return dialect == "opencl" ? openClWords : dialect == "hip" ? hipWords : cudaWords;
}

std::string Thread::name() const {
  return fmt::format("{} ({}) of {} ({})", launch.words->thread,
                     fmt::join(positionInBlock(*this), ","), launch.words->block,
                     fmt::join(positionOf(block, launch.grid), ","));
}

Location Thread::did(std::string_view deed, const watch::Site &site) const {
  return at(site, fmt::format("{} by {} in '{}'", deed, name(), launch.kernel));
}

Location Thread::at(const watch::Site &site, std::string label) const {
  Location location{.label = std::move(label),
                    .places = findings::placesOf(*launch.table, site.place),
                    .thread = positionInBlock(*this),
                    .block = positionOf(block, launch.grid)};
  if (location.places.empty())
    location.places = {launch.definition};
  return location;
}

uint32_t lineOf(const watch::Table &table, const watch::Site &site) {
  return site.place != watch::none ? table.places[site.place].line : 0;
}

std::string counted(uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", number, noun, number == 1 ? "" : "s");
}

Subject::Subject(const Target &target, uintptr_t address, const watch::Site *site,
                 const Vocabulary &words)
    : target(target) {
  const watch::Object *object = target.object;
  memory = {.space = target.space == Space::Shared ? words.shared
                                                   : spaceNames[static_cast<int>(target.space)],
            .name = object ? object->name : "",
            .bytes = target.bytes,
            .offset = static_cast<int64_t>(address - target.start)};
  if (words.global && (target.space == Space::Global || target.space == Space::Managed))
    memory.space = words.global;
  if (object && object->isConstant)
    memory.space = spaceNames[static_cast<int>(Space::Constant)];
  const bool isNamedBySite = memory.name.empty() && site;
  if (isNamedBySite)
    memory.name = site->name;
  element = memory.name;
  // Nothing says which element the site's own pointer started at.
  if (element.empty() || isNamedBySite)
    return;
  const auto offset = static_cast<int64_t>(address - target.first);
  if (!object->strides.empty())
    element += subscripts(offset, object->strides);
  else if (object->kind == watch::Object::Kind::Argument && site)
    element += subscripts(offset, std::array<uint64_t, 1>{
                                      site->elementBytes != 0 ? site->elementBytes : site->bytes});
}

std::string Subject::text() const {
  return element.empty() ? memory.space + " memory"
                         : fmt::format("{} memory '{}'", memory.space, element);
}

void Subject::addTo(Finding &finding, const watch::Table *table) const {
  finding.memory = memory;
  const watch::Object *object = target.object;
  if (table && object && object->place != watch::none) {
    finding.locations.push_back({.label = fmt::format("'{}' is declared here, with {}",
                                                      object->name, counted(target.bytes, "byte")),
                                 .places = findings::placesOf(*table, object->place),
                                 .identifies = false});
  }
  const Region *region = target.region;
  if (region && region->release)
    finding.locations.push_back(locate(*region->release, "freed here", false));
  if (region && region->birth)
    finding.locations.push_back(
        locate(*region->birth, counted(region->bytes, "byte") + " allocated here", false));
}

Location locate(const Deed &deed, std::string label, bool identifies) {
  if (deed.stack)
    return deed.stack->locate(std::move(label), identifies);
  return {.label = std::move(label),
          .places = findings::placesOf(*deed.table, deed.site->place),
          .identifies = identifies};
}

} // namespace crosslane::check
