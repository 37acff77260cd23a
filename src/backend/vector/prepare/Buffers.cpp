#include "backend/vector/prepare/Buffers.h"

#include "backend/cpu/Access.h"

#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace crosslane {

std::optional<unsigned> separateBufferOf(const Kernel &kernel, const Value *pointer) {
  const SmallVector<const Value *> objects = objectsOf(pointer);
  const auto *load = objects.size() == 1 ? dyn_cast<LoadInst>(objects.front()) : nullptr;
  if (!load)
    return std::nullopt;
  int64_t offset = 0;
  if (!isa<Argument>(GetPointerBaseWithConstantOffset(load->getPointerOperand(), offset,
                                                      load->getDataLayout())))
    return std::nullopt;
  for (const auto [index, argument] :
       enumerate(ArrayRef(kernel.signature.arguments).take_front(64)))
    if (argument.kind == ArgumentKind::Buffer && argument.offset == offset &&
        (kernel.variant.separateBuffers >> index & 1) != 0)
      return index;
  return std::nullopt;
}

bool isInSmallObject(const Kernel &kernel, const Value *pointer) {
  return separateBufferOf(kernel, pointer) || all_of(objectsOf(pointer), isBlockVariable);
}

bool mayOverlap(const Kernel &kernel, const Instruction &first, const Instruction &second) {
  const std::array pointers{getLoadStorePointerOperand(&first),
                            getLoadStorePointerOperand(&second)};
  const auto isOutsideBuffers = [](const Value *pointer) {
    return isInArgumentBuffer(pointer) || all_of(objectsOf(pointer), isBlockVariable);
  };
  const std::optional<unsigned> one = separateBufferOf(kernel, pointers[0]);
  const std::optional<unsigned> other = separateBufferOf(kernel, pointers[1]);
  if (one && other)
    return one == other;
  return !(one && isOutsideBuffers(pointers[1])) && !(other && isOutsideBuffers(pointers[0]));
}

} // namespace crosslane
