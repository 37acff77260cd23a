#include "backend/vector/prepare/Buffers.h"
#include "backend/vector/prepare/Passes.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace crosslane {
namespace {

constexpr StringLiteral streamedMark = "crosslane.streamed";

} // namespace

void markStreamedStores(Kernel &kernel) {
  // Each call ends in a fence, which a block that stores only a little would not earn back.
  if (!kernel.variant.exceedsCache || !runsAlone(*kernel.function))
    return;
  uint64_t read = 0;
  SmallVector<std::pair<Instruction *, unsigned>> stores;
  for (Instruction &access : instructions(*kernel.function)) {
    if (access.isAtomic() || access.isVolatile())
      return;
    const Value *pointer = getLoadStorePointerOperand(&access);
    const std::optional<unsigned> buffer =
        pointer ? separateBufferOf(kernel, pointer) : std::nullopt;
    if (buffer && isa<LoadInst>(access))
      read |= uint64_t{1} << *buffer;
    else if (buffer)
      stores.emplace_back(&access, *buffer);
  }
  for (const auto &[store, buffer] : stores)
    if ((read >> buffer & 1) == 0)
      store->setMetadata(streamedMark, MDNode::get(store->getContext(), {}));
}

bool isStreamed(const Instruction &store) { return store.hasMetadata(streamedMark); }

} // namespace crosslane
