#pragma once

#include "backend/vector/regions/Schedule.h"
#include "backend/vector/widen/Gang.h"

#include <llvm/ADT/MapVector.h>

namespace crosslane {

/// Lays out one gang's scratch memory.
class ScratchLayout {
public:
  explicit ScratchLayout(uint64_t reserved) : end(reserved) {}

  uint64_t add(uint64_t bytes);
  uint64_t size() const { return llvm::alignTo(end, abi::memoryAlignment); }

private:
  uint64_t end;
};

/// The address in a gang's scratch memory of what the layout has put at this offset.
llvm::Value *scratchAt(llvm::IRBuilderBase &builder, llvm::Value *scratch, uint64_t offset);

/// Keeps values across cuts: one scalar for the block if the value is the same throughout it, else
/// a scalar or vectors in each gang's scratch memory.
class Slots {
public:
  Slots(const Code &code, const Regions &regions, const Schedule &schedule, ScratchLayout &layout);

  /// Widens the instruction if it loads or stores a slot.
  bool widen(Gang &gang, llvm::Instruction &instruction, llvm::Value *scratch) const;

  /// Shows the next region what this one stored for the whole block.
  void publish(const Code &code) const;

private:
  struct Slot {
    bool isVarying = false;
    /// For the whole block. Gangs that run later still need the old value.
    llvm::AllocaInst *current = nullptr;
    llvm::AllocaInst *next = nullptr;
    /// In scratch memory: of the base, or of each leaf.
    llvm::SmallVector<uint64_t, 1> offsets;
  };

  static llvm::Value *load(Gang &gang, const Slot &slot, llvm::Type *type, llvm::Value *scratch);
  void store(Gang &gang, const Slot &slot, llvm::Value *value, llvm::Value *scratch) const;

  llvm::MapVector<const llvm::Value *, Slot> slots;
  /// Whether lanes outside the mask may be waiting elsewhere with values of their own.
  bool keepsOtherLanes;
};

} // namespace crosslane
