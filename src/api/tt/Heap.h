#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace crosslane::metalium {

/// A range of each bank, and who has it.
struct Block {
  uint64_t address = 0;
  uint64_t bytes = 0;
  std::string owner;
  /// Of a buffer's pages.
  uint64_t stride = 0;

  [[nodiscard]] uint64_t end() const { return address + bytes; }
};

/// The addresses of one kind of bank. Every bank of the kind is laid out alike.
class Heap {
public:
  Heap(uint64_t floor, uint64_t ceiling, uint32_t alignment)
      : floor(floor), ceiling(ceiling), alignment(alignment) {}

  /// Takes the first gap that fits, from the bottom or from the top.
  std::optional<uint64_t> allocate(uint64_t bytes, uint64_t stride, bool fromBottom,
                                   std::string owner);
  void release(uint64_t address) { taken.erase(address); }

  /// Both in the order of their addresses.
  [[nodiscard]] std::vector<Block> blocks() const;
  [[nodiscard]] std::vector<Block> gaps() const;
  [[nodiscard]] uint64_t largestGap() const;

  uint64_t floor;
  const uint64_t ceiling;

private:
  uint32_t alignment;
  std::map<uint64_t, Block> taken;
};

/// A line for each block, and for each gap below `ceiling`.
std::string drawMap(std::vector<Block> blocks, uint64_t ceiling);

} // namespace crosslane::metalium
