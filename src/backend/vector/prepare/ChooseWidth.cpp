#include "backend/cpu/Access.h"
#include "backend/vector/analysis/ShapeAnalysis.h"
#include "backend/vector/prepare/Passes.h"
#include "ir/Operations.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace crosslane {
namespace {

constexpr unsigned narrowest = 8;
/// Wider gangs lose more to divergence than they gain.
constexpr unsigned widestChosen = 32;
/// Registers that a loop needs beyond those for the values that last through it.
constexpr unsigned temporaries = 3;

/// The shared variables touched since the last barrier. Null stands for any of them.
struct Traffic {
  SmallPtrSet<const Value *, 4> read;
  SmallPtrSet<const Value *, 4> written;

  bool absorb(const Traffic &other) {
    const size_t before = read.size() + written.size();
    read.insert_range(other.read);
    written.insert_range(other.written);
    return read.size() + written.size() != before;
  }
};

bool overlaps(const SmallPtrSetImpl<const Value *> &objects, const Value *object) {
  return object ? objects.contains(object) || objects.contains(nullptr) : !objects.empty();
}

/// Adds the instruction's accesses. Whether one of them may depend on an earlier one.
bool addTraffic(Traffic &traffic, Instruction &instruction) {
  Traffic added;
  bool depends = false;
  for (const Access &access : accessesOf(instruction)) {
    for (const Value *object : objectsOf(access.pointer)) {
      if (!mayBeShared(object))
        continue;
      const bool isDistinct =
          isSharedVariable(object) && !cast<GlobalVariable>(object)->isDeclaration();
      const Value *key = isDistinct ? object : nullptr;
      depends |= overlaps(traffic.written, key) || (access.writes && overlaps(traffic.read, key));
      (access.writes ? added.written : added.read).insert(key);
    }
  }
  traffic.absorb(added);
  return depends;
}

bool talksThroughSharedMemory(Function &function) {
  DenseMap<BasicBlock *, Traffic> atEntry;
  SmallVector<BasicBlock *> pending(make_pointer_range(function));
  while (!pending.empty()) {
    BasicBlock *block = pending.pop_back_val();
    Traffic traffic = atEntry[block];
    for (Instruction &instruction : *block) {
      if (isBarrier(&instruction))
        traffic = {};
      else if (addTraffic(traffic, instruction))
        return true;
    }
    for (BasicBlock *successor : successors(block))
      if (atEntry[successor].absorb(traffic))
        pending.push_back(successor);
  }
  return false;
}

bool needsLockstep(Kernel &kernel) {
  return any_of(instructions(*kernel.function),
                [](const Instruction &instruction) {
                  return instruction.isVolatile() || isa<FenceInst>(instruction);
                }) ||
         (usesSharedMemory(kernel.module) && talksThroughSharedMemory(*kernel.function));
}

/// The 32-bit values of each thread that last through the loop. Addresses are mostly scalar.
unsigned pressureOf(const Loop &loop, const ShapeAnalysis &shapes) {
  SmallPtrSet<const Value *, 16> lasting;
  lasting.insert_range(make_pointer_range(loop.getHeader()->phis()));
  for (const BasicBlock *block : loop.blocks())
    for (const Instruction &instruction : *block)
      for (const Value *operand : instruction.operand_values())
        if (operand->getType()->isFloatingPointTy() && loop.isLoopInvariant(operand))
          lasting.insert(operand);
  unsigned pressure = 0;
  for (const Value *value : lasting)
    if (!shapes[value].isUniform())
      pressure += value->getType()->isDoubleTy() ? 2 : 1;
  return pressure;
}

unsigned widthThatFits(Kernel &kernel) {
  const ShapeAnalysis shapes(*kernel.function, ShapeScope::block());
  std::optional<unsigned> pressure;
  for (const Loop *loop : shapes.order().loops().getLoopsInPreorder())
    if (loop->isInnermost())
      pressure = std::max(pressure.value_or(0), pressureOf(*loop, shapes));
  const InstructionSet &set = kernel.instructionSet;
  // A few spills cost less than the latency that more registers for each value hide.
  const unsigned budget = set.vectorRegisters * 3 / 2;
  const unsigned registers =
      pressure ? std::clamp(std::bit_floor(budget / (*pressure + temporaries)), 1U, 4U) : 2;
  unsigned width = std::min(set.lanes * registers, widestChosen);
  const unsigned threads = kernel.blockThreads();
  // No gang should be partial if a narrower one divides the block.
  for (unsigned narrower = width; threads != 0 && narrower >= set.lanes; narrower /= 2)
    if (threads % narrower == 0)
      return narrower;
  return threads != 0 ? std::min(width, std::bit_ceil(threads)) : width;
}

} // namespace

void chooseWidth(Kernel &kernel) {
  uint32_t &width = kernel.descriptor.width;
  if (any_of(make_pointer_range(instructions(*kernel.function)), isCollective)) {
    width = kernel.unit.warpSize;
    return;
  }
  width =
      std::max(kernel.variant.width != 0 ? kernel.variant.width : widthThatFits(kernel), narrowest);
  if (needsLockstep(kernel))
    width = std::max(width, kernel.unit.warpSize);
}

} // namespace crosslane
