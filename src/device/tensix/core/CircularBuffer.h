#pragma once

#include "device/tensix/Launch.h"
#include "device/tensix/check/Stamp.h"

#include <deque>

namespace crosslane::tensix {

class Risc;
struct Site;

/// A queue of pages in L1, with one producer and one consumer.
class CircularBuffer : public CircularBufferPlace {
public:
  /// One of its ends.
  struct Side {
    uint32_t address = 0;
    /// Pushed, or popped.
    uint64_t pages = 0;
    /// Who did that last, and where.
    const Risc *risc = nullptr;
    const Site *site = nullptr;
    /// Under the checker: its time at each count that the other side may yet wait for.
    std::deque<std::pair<uint64_t, Stamp>> stamps;
  };

  explicit CircularBuffer(const CircularBufferPlace &place);

  void reserve(Risc &risc, uint32_t pages);
  void push(Risc &risc, uint32_t pages);
  void wait(Risc &risc, uint32_t pages);
  void pop(Risc &risc, uint32_t pages);

  [[nodiscard]] uint32_t capacity() const { return bytes / pageBytes; }
  /// The hardware's counters have 16 bits, and wrap.
  [[nodiscard]] uint16_t filledPages() const { return back.pages - front.pages; }
  [[nodiscard]] uint16_t freePages() const { return capacity() - filledPages(); }

  /// Each RISC has its own copy of a side's address, which only its own calls move.
  [[nodiscard]] uint32_t addressFor(const Risc &risc, const Side &side) const {
    return side.risc == &risc ? side.address : address;
  }

  Side front;
  Side back;
  /// The tiles that the packer has written since the last push, which clears it.
  uint32_t packedTiles = 0;

private:
  void advance(Risc &risc, Side &side, uint32_t pages);
  void checkBlock(Risc &risc, const Side &side, uint32_t pages) const;
  [[nodiscard]] std::string describeWait(const Side &other, uint32_t pages) const;
};

} // namespace crosslane::tensix
