#include "tools/check/kernel/UnsetValues.h"

namespace crosslane::check {
namespace {

namespace taint = watch::taint;

constexpr uint8_t firstTaintState = Initialisation::set + 1;
constexpr uint32_t anyThread = UINT32_MAX;

uint64_t keyOf(uint32_t site, uint32_t thread) { return uint64_t{site} << 32 | thread; }

/// Other blocks and kernels cannot know what a state above `set` means.
bool outlastsBlock(const Target &target) { return target.region != nullptr; }

std::string cureFor(Space space, const Vocabulary &words) {
  if (space == Space::Private)
    return "give it a value where it is declared, or on every path that leads here";
  if (space == Space::Shared)
    return fmt::format("{} memory starts with no value: write it, and call {}, before it is read",
                       words.shared, words.sharedBarrier);
  return fmt::format("copy data to it, or clear it with {}, whose size counts bytes", words.fill);
}

} // namespace

void UnsetValues::beginBlock() {
  taints.clear();
  if (!origins.empty())
    origins = {};
}

void UnsetValues::noteOrigin(uint32_t site, const Origin &origin) {
  origins[keyOf(site, origin.thread)] = origins[keyOf(site, anyThread)] = origin;
}

const UnsetValues::Origin *UnsetValues::findOrigin(uint32_t site, uint32_t thread) const {
  for (const uint32_t reader : {thread, anyThread})
    if (const auto found = origins.find(keyOf(site, reader)); found != origins.end())
      return &found->second;
  return nullptr;
}

uint8_t UnsetValues::stateFor(uint32_t tainted) {
  tainted &= ~taint::bytes;
  if ((tainted & (taint::unread | taint::computed)) == taint::unread)
    return Initialisation::unset;
  const size_t index = std::ranges::find(taints, tainted) - taints.begin();
  if (index + firstTaintState > UINT8_MAX)
    return Initialisation::unset;
  if (index == taints.size())
    taints.push_back(tainted);
  return index + firstTaintState;
}

uint32_t UnsetValues::taintIn(uint8_t state) const { return taints[state - firstTaintState]; }

uint32_t UnsetValues::read(const Target &target, uintptr_t address, size_t bytes, uint32_t site,
                           uint32_t thread) {
  Memory &memory = *target.memory;
  if (Region *region = target.region; region && region->isOpenToHost) {
    noteHostWrites(*region, address, bytes, block.turnStart);
    // What nobody has written is still zero.
    const std::span value(memory.storageOf(address), bytes);
    if (std::ranges::any_of(value, [](std::byte part) { return part != std::byte{}; }))
      memory.initialisation.markSet(address - memory.base, bytes);
  }
  const uint8_t *states = memory.initialisation.at(address - memory.base);
  uint32_t unsetBytes = 0;
  std::optional<uint32_t> carried;
  for (size_t index = 0; index < bytes; ++index) {
    if (states[index] != Initialisation::set)
      unsetBytes |= 1U << std::min<size_t>(index, 7);
    if (states[index] >= firstTaintState)
      carried = taintIn(states[index]);
  }
  if (unsetBytes == 0)
    return 0;
  if (!carried)
    noteOrigin(site, {target, address, thread});
  return carried.value_or(site << taint::originShift) | unsetBytes;
}

void UnsetValues::write(const Event &event, const Target &target, uintptr_t address, size_t bytes,
                        uint32_t tainted, uint32_t thread) {
  Memory &memory = *target.memory;
  const size_t offset = address - memory.base;
  if (target.space == Space::Host || target.space == Space::Constant)
    return;
  const bool isFill = event.site.event == watch::Event::Fill;
  const uint32_t all = isFill ? 1 : (1U << bytes) - 1;
  const bool isOnlyCopied = (tainted & taint::computed) == 0 &&
                            !(event.has(watch::trait::assigns) && (tainted & all) == all);
  if (outlastsBlock(target) && !isOnlyCopied && (tainted & all) != 0) {
    reportUse(event.site, "goes into a result", tainted, thread);
    memory.initialisation.markSet(offset, bytes);
    return;
  }
  const uint8_t state = outlastsBlock(target) ? Initialisation::unset : stateFor(tainted);
  uint8_t *states = memory.initialisation.at(offset);
  for (size_t index = 0; index < bytes; ++index)
    states[index] = ((tainted >> (isFill ? 0 : index)) & 1) != 0 ? state : Initialisation::set;
}

void UnsetValues::copy(const Event &event, const Target &to, uintptr_t destination,
                       const Target &from, uintptr_t source, size_t bytes, uint32_t thread) {
  if (to.space == Space::Host || to.space == Space::Constant)
    return;
  if (from.region)
    noteHostWrites(*from.region, source, bytes, block.turnStart);
  const uint8_t *first = from.memory->initialisation.at(source - from.memory->base);
  std::vector<uint8_t> states(first, first + bytes);
  const uint32_t reading = event.site.partner;
  if (const auto fresh = std::ranges::find(states, Initialisation::unset);
      fresh != states.end() && !outlastsBlock(to)) {
    noteOrigin(reading, {from, source + (fresh - states.begin()), thread});
    std::ranges::replace(states, Initialisation::unset, stateFor(reading << taint::originShift));
  }
  for (uint8_t &state : states) {
    if (state < firstTaintState || !outlastsBlock(to))
      continue;
    const bool isComputed = (taintIn(state) & taint::computed) != 0;
    if (isComputed)
      reportUse(event.site, "goes into a result", taintIn(state), thread);
    state = isComputed ? Initialisation::set : Initialisation::unset;
  }
  std::ranges::copy(states, to.memory->initialisation.at(destination - to.memory->base));
}

void UnsetValues::useAll(const Event &event, const Target &target, std::string_view purpose,
                         uint32_t thread) {
  if (target.memory && !target.memory->initialisation.isSet(0, target.bytes))
    reportUse(event.site, purpose,
              read(target, target.start, target.bytes, event.siteIndex, thread), thread);
}

void UnsetValues::noteAbsentSource(uint32_t site, uint32_t thread, uint32_t source) {
  noteOrigin(site, {.address = source, .thread = thread});
}

void UnsetValues::reportUse(const watch::Site &use, std::string_view purpose, uint32_t tainted,
                            uint32_t thread) {
  const uint32_t index = tainted >> taint::originShift;
  const watch::Site &source = block.table.sites[index];
  const Origin *origin = findOrigin(index, thread);
  const auto locateUse = [&] {
    Location location = block.thread(thread).at(use, fmt::format("the value {} here", purpose));
    location.identifies = false;
    return location;
  };
  if (source.event == watch::Event::Meet) {
    reportAbsentSource(source, *origin, locateUse());
    return;
  }
  const bool isUnread = (tainted & taint::unread) != 0;
  block.report({Problem::Uninitialised, &source, isUnread ? &use : nullptr}, [&] {
    Target target{.space = Space::Private};
    if (origin) {
      target = origin->target;
    } else if (source.object != watch::none) {
      target.object = &block.table.objects[source.object];
      target.bytes = target.object->bytes;
    }
    Subject subject(target, origin ? origin->address : 0, &source, block.words);
    if (!origin)
      subject.element = subject.memory.name; // In registers, one element is like another.
    Finding finding{.kind = kind::uninitialized,
                    .message = "use of uninitialized " + subject.text(),
                    .hint = cureFor(target.space, block.words),
                    .locations = {block.thread(origin ? origin->thread : thread)
                                      .did(isUnread ? "used" : "read", isUnread ? use : source)}};
    if (!isUnread && lineOf(block.table, use) != lineOf(block.table, source))
      finding.locations.push_back(locateUse());
    subject.addTo(finding, &block.table);
    return finding;
  });
}

void UnsetValues::reportAbsentSource(const watch::Site &shuffle, const Origin &origin,
                                     const Location &use) {
  const Vocabulary &words = block.words;
  // A block that ends within a warp is common, and hardware has always given 0 for the rest.
  const bool exists = origin.address < block.threads;
  const auto describe = [&] {
    return Finding{
        .kind = kind::barrierDivergence,
        .message = fmt::format("a shuffle reads lane {}, which {}", origin.address % block.warpSize,
                               exists ? "takes no part in it" : "does not exist"),
        .hint = fmt::format("let the whole {} shuffle, with a neutral value in the idle lanes; or "
                            "ignore what comes from them",
                            words.warp),
        .locations = {block.thread(origin.thread).did("called", shuffle), use}};
  };
  if (!exists) {
    block.launch.warn({Problem::MissingSource, &shuffle}, shuffle, shuffle, describe);
    return;
  }
  block.launch.noteError(shuffle, shuffle);
  block.report({Problem::AbsentSource, &shuffle}, describe);
}

} // namespace crosslane::check
