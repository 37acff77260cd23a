#include "frontend/mncl/Memory.h"

#include <llvm/ADT/SmallSet.h>

namespace crosslane::mncl {

RegisterImage &Memory::own(size_t page) {
  std::shared_ptr<RegisterImage> &held = pages[page];
  if (held.use_count() != 1)
    held = std::make_shared<RegisterImage>(held ? *held : RegisterImage());
  return *held;
}

Bytes Memory::read(size_t address, size_t length) const {
  Bytes bytes(length);
  for (size_t at = 0; at < length; ++at)
    if (const auto &page = pages[(address + at) / registerBytes])
      bytes[at] = (*page)[(address + at) % registerBytes];
  return bytes;
}

void Memory::write(size_t address, llvm::ArrayRef<Byte> bytes) {
  while (!bytes.empty()) {
    const auto part = bytes.take_front(registerBytes - address % registerBytes);
    std::ranges::copy(part, own(address / registerBytes).begin() + address % registerBytes);
    address += part.size();
    bytes = bytes.drop_front(part.size());
  }
}

void Memory::compact(Graph &graph, size_t address) {
  RegisterImage &page = own(address / registerBytes);
  RegisterImage computed;
  llvm::SmallSet<NodeId, 4> nodes;
  for (const auto [at, byte] : llvm::enumerate(page))
    if (byte.isComputed()) {
      computed[at] = byte;
      nodes.insert(NodeId{byte.node});
    }
  if (nodes.size() <= 2)
    return;
  const RegisterImage packed = imageOf(packIntoNode(graph, computed));
  for (const auto [at, byte] : llvm::enumerate(page))
    if (byte.isComputed())
      byte = packed[at];
}

void Memory::merge(const Lanes &mask, const Memory &other) {
  pages.resize(std::max(pages.size(), other.pages.size()));
  for (const auto [index, theirs] : llvm::enumerate(other.pages)) {
    if (!theirs || theirs == pages[index])
      continue;
    RegisterImage &ours = own(index);
    // Whole words are chosen, and only those that differ, so that a loop's counter stays known.
    llvm::SmallVector<unsigned, registerBytes> differing;
    Lanes taken{mask.graph, wordBytes};
    Lanes kept{mask.graph, wordBytes};
    for (unsigned start = 0; start < registerBytes; start += wordBytes) {
      const auto theirWord = llvm::ArrayRef(*theirs).slice(start, wordBytes);
      const auto ourWord = llvm::ArrayRef(ours).slice(start, wordBytes);
      if (llvm::all_of(ourWord, std::mem_fn(&Byte::isUnset))) {
        std::ranges::copy(theirWord, ours.begin() + start);
      } else if (theirWord != ourWord && !llvm::all_of(theirWord, std::mem_fn(&Byte::isUnset))) {
        differing.push_back(start);
        taken.bytes.append(theirWord.begin(), theirWord.end());
        kept.bytes.append(ourWord.begin(), ourWord.end());
      }
    }
    if (differing.empty())
      continue;
    const Lanes chosen = select(mask, taken, kept);
    for (const auto [word, start] : llvm::enumerate(differing))
      std::copy_n(&chosen.bytes[word * wordBytes], wordBytes, ours.begin() + start);
  }
}

} // namespace crosslane::mncl
