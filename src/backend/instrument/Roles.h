#pragma once

#include "backend/cpu/Evolution.h"

#include <array>

namespace crosslane {

/// What a function's accesses are for, as far as its form shows. Races are judged by that.
class Roles {
public:
  /// Without promoted variables, loops say too little to tell a wait from other work.
  Roles(llvm::Function &function, bool isPromoted);

  /// Of watch::trait.
  uint32_t traitsOf(const llvm::Instruction &access) const { return traits.lookup(&access); }
  /// The load of the same place that a store's value is computed from, or null.
  const llvm::Instruction *updatedBy(const llvm::Instruction &store) const {
    return updates.lookup(&store);
  }
  /// For watch::Site::order.
  std::array<uint32_t, 2> orderOf(const llvm::BasicBlock &block) const {
    return orders.lookup(&block);
  }

  /// For watch::Site::depth.
  uint32_t depthOf(const llvm::BasicBlock &block) const { return depths.lookup(&block); }

private:
  void numberBlocks(llvm::Function &function, unsigned side);
  void measureDepths(llvm::Function &function, const llvm::DominatorTree &dominators);
  void classifyLoop(const llvm::Loop &loop, Evolution &evolution, bool isPromoted);
  void classify(llvm::Instruction &access, const llvm::DominatorTree &dominators);

  llvm::SmallVector<llvm::Instruction *> atomics;
  llvm::DenseMap<const llvm::Instruction *, uint32_t> traits;
  llvm::DenseMap<const llvm::Instruction *, const llvm::Instruction *> updates;
  llvm::DenseMap<const llvm::BasicBlock *, std::array<uint32_t, 2>> orders;
  llvm::DenseMap<const llvm::BasicBlock *, uint32_t> depths;
};

} // namespace crosslane
