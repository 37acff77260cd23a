#include "backend/vector/prepare/NeedsLockstep.h"

#include "backend/cpu/Access.h"
#include "backend/vector/analysis/ShapeAnalysis.h"
#include "ir/Operations.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace crosslane {
namespace {

/// Comparing more accesses in pairs would take longer than a narrower gang could save.
constexpr size_t maxAccesses = 256;
constexpr unsigned maxDepth = 12;

struct SharedAccess {
  Access access;
  /// Null when it could be any.
  const Value *variable;
  const Value *base;
  int64_t offset;
};

/// Whether each thread has one value for it throughout the kernel.
bool isFixed(const Value *value, unsigned depth = 0) {
  const auto *instruction = dyn_cast<Instruction>(value);
  const auto *load = dyn_cast<LoadInst>(value);
  return !instruction || (load && isInArgumentBuffer(load->getPointerOperand())) ||
         (depth < maxDepth && !isa<PHINode>(instruction) && !instruction->mayReadFromMemory() &&
          all_of(
              instruction->operand_values(),
              [&](const Value *operand) { return isFixed(operand, depth + 1); }));
}

class TrafficAnalysis {
public:
  explicit TrafficAnalysis(const Kernel &kernel)
      : function(*kernel.function),
        shapes(function, {kernel.unit.warpSize, kernel.blockThreads()}) {
    for (Instruction &instruction : instructions(function))
      for (const Access &access : accessesOf(instruction))
        record(instruction, access);
  }

  /// Follows the accesses made since the last barrier through the control flow.
  bool findsConflict() {
    if (accesses.size() > maxAccesses)
      return true;
    DenseMap<const BasicBlock *, BitVector> atEntry;
    SmallVector<BasicBlock *> pending(make_pointer_range(reverse(function)));
    while (!pending.empty()) {
      BasicBlock *block = pending.pop_back_val();
      BitVector recent = atEntry.try_emplace(block, accesses.size()).first->second;
      if (!crossBlock(*block, recent))
        return true;
      for (BasicBlock *successor : successors(block)) {
        BitVector &known = atEntry.try_emplace(successor, accesses.size()).first->second;
        if (recent.test(known)) {
          known |= recent;
          pending.push_back(successor);
        }
      }
    }
    return false;
  }

private:
  void record(const Instruction &instruction, const Access &access) {
    const SmallVector<const Value *> objects = objectsOf(access.pointer);
    if (none_of(objects, mayBeShared))
      return;
    const bool isDistinct = objects.size() == 1 && isSharedVariable(objects.front()) &&
                            !cast<GlobalVariable>(objects.front())->isDeclaration();
    int64_t offset = 0;
    const Value *base =
        GetPointerBaseWithConstantOffset(access.pointer, offset, function.getDataLayout());
    byInstruction[&instruction].push_back(accesses.size());
    accesses.push_back({access, isDistinct ? objects.front() : nullptr, base, offset});
  }

  /// False at a conflict.
  bool crossBlock(const BasicBlock &block, BitVector &recent) const {
    for (const Instruction &instruction : block) {
      if (isBarrier(&instruction))
        recent.reset();
      for (const unsigned index : byInstruction.lookup(&instruction)) {
        if (any_of(recent.set_bits(),
                   [&](unsigned earlier) { return conflict(accesses[earlier], accesses[index]); }))
          return false;
        recent.set(index);
      }
    }
    return true;
  }

  bool conflict(const SharedAccess &first, const SharedAccess &second) const {
    // No program counts on which trip of one store comes last.
    if ((!first.access.writes && !second.access.writes) ||
        (&first == &second && !first.access.reads) ||
        (first.variable && second.variable && first.variable != second.variable))
      return false;
    return !staysInOwnElement(first, second);
  }

  /// Whether neither touches what the other does in another lane of the warp.
  bool staysInOwnElement(const SharedAccess &first, const SharedAccess &second) const {
    const Shape shape = shapes[first.base];
    if (first.base != second.base || shape.offsets().empty() || first.access.bytes == 0 ||
        second.access.bytes == 0 || !isFixed(first.base))
      return false;
    for (const auto [lane, offset] : enumerate(shape.offsets())) {
      for (const auto [otherLane, otherOffset] : enumerate(shape.offsets())) {
        const int64_t distance = (otherOffset + second.offset) - (offset + first.offset);
        if (lane != otherLane && distance < static_cast<int64_t>(first.access.bytes) &&
            -distance < static_cast<int64_t>(second.access.bytes))
          return false;
      }
    }
    return true;
  }

  Function &function;
  const ShapeAnalysis shapes;
  SmallVector<SharedAccess> accesses;
  DenseMap<const Instruction *, SmallVector<unsigned, 2>> byInstruction;
};

} // namespace

bool needsLockstep(const Kernel &kernel) {
  const auto ordersMemory = [](const Instruction &instruction) {
    return instruction.isVolatile() || isa<FenceInst>(instruction);
  };
  return any_of(instructions(*kernel.function), ordersMemory) ||
         (usesSharedMemory(kernel.module) && TrafficAnalysis(kernel).findsConflict());
}

} // namespace crosslane
