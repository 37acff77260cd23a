#include "device/tensix/core/CircularBuffer.h"

#include "device/tensix/core/Core.h"

namespace crosslane::tensix {
namespace {

std::string pagesText(uint32_t pages) {
  return fmt::format("{} page{}", pages, pages == 1 ? "" : "s");
}

/// Makes the RISC come after the moment when the side's count reached `needed`.
void acquireAt(Risc &risc, const CircularBuffer::Side &side, int64_t needed) {
  const auto found = std::ranges::find_if(
      side.stamps, [&](const auto &entry) { return std::cmp_greater_equal(entry.first, needed); });
  if (needed > 0 && found != side.stamps.end())
    risc.acquire(found->second);
}

} // namespace

CircularBuffer::CircularBuffer(const CircularBufferPlace &place)
    : CircularBufferPlace(place), front{place.address}, back{place.address} {}

std::string CircularBuffer::describeWait(const Side &other, uint32_t pages) const {
  const bool needsRoom = &other == &front;
  const char *role = needsRoom ? "consumer" : "producer";
  std::string text =
      fmt::format("for {}{} {} circular buffer {}: it holds {}, pushed {}, popped {}",
                  needsRoom ? "room for " : "", pagesText(pages), needsRoom ? "in" : "of", index,
                  capacity(), back.pages, front.pages);
  if (!other.risc)
    return fmt::format("{}; it has had no {}", text, role);
  return fmt::format("{}; its {} {} {}", text, role, kernelNameOf(*other.risc),
                     other.risc->state == Risc::State::Exited ? "has ended" : "waits too");
}

void CircularBuffer::checkBlock(Risc &risc, const Side &side, uint32_t pages) const {
  const uint32_t position = (side.address - address) / pageBytes;
  if (position + pages <= capacity())
    return;
  risc.report([&] {
    return Mistake{
        findings::kind::apiMisuse,
        pages > capacity()
            ? fmt::format("a block of {} is larger than circular buffer {}, which holds {}",
                          pagesText(pages), index, capacity())
            : fmt::format("a block of {} from page {} straddles the end of circular buffer {}, "
                          "which holds {}",
                          pagesText(pages), position, index, capacity()),
        "make the buffer's size a multiple of the block's; it wraps only on landing exactly at its "
        "end"};
  });
}

void CircularBuffer::reserve(Risc &risc, uint32_t pages) {
  // A reader may reserve ahead of what it pushes.
  if (pages > capacity())
    checkBlock(risc, back, pages);
  risc.waitUntil([&] { return freePages() >= pages; }, [&] { return describeWait(front, pages); });
  if (risc.isChecked())
    acquireAt(risc, front, static_cast<int64_t>(back.pages + pages) - capacity());
}

void CircularBuffer::wait(Risc &risc, uint32_t pages) {
  if (risc.isChecked())
    checkBlock(risc, front, pages);
  risc.waitUntil([&] { return filledPages() >= pages; }, [&] { return describeWait(back, pages); });
  if (risc.isChecked())
    acquireAt(risc, back, static_cast<int64_t>(front.pages + pages));
}

void CircularBuffer::push(Risc &risc, uint32_t pages) {
  if (risc.isChecked() && back.pages + pages > front.pages + capacity())
    risc.report([&] {
      return Mistake{
          findings::kind::apiMisuse,
          fmt::format("a push of {} overfills circular buffer {}", pagesText(pages), index),
          "call cb_reserve_back first", findings::Severity::Warning};
    });
  packedTiles = 0;
  advance(risc, back, pages);
}

void CircularBuffer::pop(Risc &risc, uint32_t pages) {
  if (risc.isChecked() && front.pages + pages > back.pages)
    risc.report([&] {
      return Mistake{
          findings::kind::apiMisuse,
          fmt::format("a pop of {} takes more from circular buffer {} than was pushed",
                      pagesText(pages), index),
          "call cb_wait_front first, unless the buffer lies on data that is already there",
          findings::Severity::Warning};
    });
  advance(risc, front, pages);
}

void CircularBuffer::advance(Risc &risc, Side &side, uint32_t pages) {
  if (risc.isChecked()) {
    checkBlock(risc, side, pages);
    if (side.risc && side.risc != &risc)
      risc.report([&] {
        const bool pushes = &side == &back;
        return Mistake{
            .kind = findings::kind::apiMisuse,
            .message = fmt::format("circular buffer {} has two {}", index,
                                   pushes ? "producers" : "consumers"),
            .hint = "each RISC keeps its own position in it; give each its own buffer",
            .notes = {side.risc->did(pushes ? "also pushed" : "also popped", *side.site)}};
      });
    side.stamps.emplace_back(side.pages + pages, risc.release());
    // The other side waits for no count further back.
    while (side.stamps.front().first + capacity() < side.pages + pages)
      side.stamps.pop_front();
  }
  side.pages += pages;
  side.address += pages * pageBytes;
  if (side.address == address + bytes)
    side.address = address;
  side.risc = &risc;
  side.site = &risc.site();
  risc.core.hasProgressed = true;
}

} // namespace crosslane::tensix
