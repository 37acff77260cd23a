#include "device/mncore/Dram.h"

#include "compiler/MnclInferences.h"
#include "runtime/Error.h"
#include "runtime/Monitor.h"
#include "tools/check/report/HostStack.h"

#include <algorithm>
#include <map>
#include <mutex>

namespace crosslane::mncore {
namespace {

constexpr size_t longWordBytes = sizeof(LongWord);
/// In long words, as the longest unit of a transfer is.
constexpr uint64_t bufferAlignment = 64;
/// The most that passes through our own memory at once.
constexpr size_t longestRun = 4096;

struct Taken {
  const DramBuffer *extent;
  /// Over all the groups, at an address of our choice.
  bool isDealt;
};

struct Shared {
  std::mutex boardMutex;
  Board board;
  /// Apart, so that making a buffer does not wait for a kernel.
  std::mutex placesMutex;
  /// Of all buffers, by their addresses.
  std::multimap<uint32_t, Taken> places;
};

Shared &shared() {
  // Never destroyed: programs call us from their static destructors.
  static auto &only = *new Shared;
  return only;
}

/// Some of a buffer's bytes that lie together in one DRAM.
struct Run {
  void reorderLanes() const {
    std::ranges::transform(staging, staging.begin(), mncl::inferred::laneOrder);
  }

  void fetch() const {
    shared().board.readDram(group, address, staging);
    reorderLanes();
  }

  unsigned group;
  uint32_t address;
  /// Room for the long words that they lie in, and the part of it that is theirs.
  std::span<LongWord> staging;
  std::span<std::byte> bytes;
};

uint64_t lengthOf(const DramBuffer &buffer) { return std::ranges::max(buffer.longWords); }
uint64_t longWordsIn(size_t bytes) { return (bytes + longWordBytes - 1) / longWordBytes; }

const check::HostStack *callerIfChecked() {
  return activeMonitor() ? &check::HostStack::capture() : nullptr;
}

/// The highest gap that is long enough, since VSM programs count their own addresses from zero.
uint32_t findRoom(uint64_t length) {
  std::optional<uint64_t> found;
  uint64_t gapStart = 0;
  const auto tryGapUpTo = [&](uint64_t end) {
    if (end >= length && (end - length) / bufferAlignment * bufferAlignment >= gapStart)
      found = (end - length) / bufferAlignment * bufferAlignment;
  };
  for (const auto &[address, taken] : shared().places) {
    tryGapUpTo(address);
    gapStart = std::max(gapStart, address + lengthOf(*taken.extent));
  }
  tryGapUpTo(dramLongWords);
  require(found.has_value(), Fault::OutOfMemory, "the board's DRAM has no room for the buffer");
  return *found;
}

} // namespace

Placement::Placement(size_t bytes) : place{.allocatedAt = callerIfChecked()} {
  constexpr uint64_t stripe = mncl::inferred::stripeLongWords;
  const uint64_t rounds = longWordsIn(bytes) / (stripe * groupCount);
  uint64_t rest = longWordsIn(bytes) % (stripe * groupCount);
  for (uint32_t &length : place.longWords) {
    length = rounds * stripe + std::min(rest, stripe);
    rest -= std::min(rest, stripe);
  }
  const std::scoped_lock lock(shared().placesMutex);
  place.address = findRoom(lengthOf(place));
  shared().places.emplace(place.address, Taken{.extent = &place, .isDealt = true});
}

Placement::Placement(unsigned group, uint32_t address, size_t bytes)
    : place{.address = address, .allocatedAt = callerIfChecked()}, onlyGroup(group) {
  place.longWords[group] = longWordsIn(bytes);
  const std::scoped_lock lock(shared().placesMutex);
  for (const auto &[start, other] : shared().places)
    require(!other.isDealt || start >= address + lengthOf(place) ||
                address >= start + lengthOf(*other.extent),
            Fault::InvalidValue, "a buffer of clCreateBuffer's lies at that address");
  shared().places.emplace(address, Taken{.extent = &place, .isDealt = false});
}

Placement::~Placement() {
  if (!onlyGroup) {
    const std::scoped_lock lock(shared().boardMutex);
    for (unsigned group = 0; group < groupCount; ++group)
      shared().board.discardDram(group, place.address, place.longWords[group]);
  }
  const std::scoped_lock lock(shared().placesMutex);
  const auto [first, last] = shared().places.equal_range(place.address);
  shared().places.erase(
      std::find_if(first, last, [&](const auto &entry) { return entry.second.extent == &place; }));
}

void Placement::forEachRun(size_t offset, size_t length, auto visit) const {
  const size_t stripe = onlyGroup ? longestRun : mncl::inferred::stripeLongWords * longWordBytes;
  const size_t groups = onlyGroup ? 1 : groupCount;
  const std::scoped_lock lock(shared().boardMutex);
  std::array<LongWord, longestRun / longWordBytes> staging{};
  static_assert(mncl::inferred::stripeLongWords <= staging.size());
  for (size_t done = 0; done < length;) {
    const size_t index = (offset + done) / stripe;
    const size_t start = index / groups * stripe + (offset + done) % stripe;
    const size_t skipped = start % longWordBytes;
    const size_t count = std::min(stripe - start % stripe, length - done);
    visit(Run{.group = onlyGroup.value_or(index % groups),
              .address = static_cast<uint32_t>(place.address + start / longWordBytes),
              .staging = std::span(staging).first(longWordsIn(skipped + count)),
              .bytes = std::as_writable_bytes(std::span(staging)).subspan(skipped, count)},
          done);
    done += count;
  }
}

void Placement::write(size_t offset, std::span<const std::byte> bytes) const {
  forEachRun(offset, bytes.size(), [&](const Run &run, size_t done) {
    if (run.bytes.size() != run.staging.size_bytes())
      run.fetch();
    std::ranges::copy(bytes.subspan(done, run.bytes.size()), run.bytes.begin());
    run.reorderLanes();
    shared().board.writeDram(run.group, run.address, run.staging);
  });
}

void Placement::read(size_t offset, std::span<std::byte> bytes) const {
  forEachRun(offset, bytes.size(), [&](const Run &run, size_t done) {
    run.fetch();
    std::ranges::copy(run.bytes, bytes.subspan(done).begin());
  });
}

void runOnBoard(const Program &program, Launch launch) {
  const std::scoped_lock lock(shared().boardMutex);
  {
    const std::scoped_lock placesLock(shared().placesMutex);
    for (const auto &[address, taken] : shared().places)
      if (taken.isDealt)
        launch.buffers.push_back(*taken.extent);
  }
  shared().board.run(program, launch);
}

} // namespace crosslane::mncore
