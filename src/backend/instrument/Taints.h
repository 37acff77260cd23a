#pragma once

#include <llvm/IR/IRBuilder.h>

namespace crosslane {

/// The code for one scalar's watch::taint.
struct Taint {
  /// An i32; null if the scalar is always set.
  llvm::Value *bits = nullptr;
  /// If so, the bits do not yet say that all of it is unset and computed. Most values are only
  /// computed with further, so that is left until it matters.
  bool isComputed = false;
};

/// One for each scalar of a value.
using ValueTaint = llvm::SmallVector<Taint, 1>;

/// Follows unset values through one function's registers. Moves keep track of single bytes, so that
/// padding, bit-fields and unions can be carried along.
class Taints {
public:
  /// `sources` are the values that the caller will give a taint.
  Taints(llvm::IRBuilderBase &builder, llvm::ArrayRef<llvm::Value *> sources);

  ValueTaint of(llvm::Value *value) const;
  void set(llvm::Value *value, ValueTaint taint) { known[value] = std::move(taint); }
  /// That of a result that depends on all of the values.
  Taint ofAll(llvm::ArrayRef<llvm::Value *> values);
  /// The bits as the watcher reads them.
  llvm::Value *exact(const Taint &taint);

  /// For an instruction that does not touch memory, after its operands. The builder is before it.
  void propagate(llvm::Instruction &instruction);
  /// Once every instruction has its taint.
  void finishPhis();

private:
  Taint combine(const Taint &first, const Taint &second);
  Taint moveBytes(const Taint &taint, int shift, uint32_t kept);
  ValueTaint choose(llvm::SelectInst &select);
  std::optional<ValueTaint> movePart(llvm::Instruction &instruction);
  std::optional<Taint> moveBits(llvm::Instruction &instruction);
  Taint unlessDecided(llvm::Instruction &logic);

  llvm::IRBuilderBase &builder;
  llvm::SmallPtrSet<const llvm::Value *, 32> reached;
  llvm::DenseMap<const llvm::Value *, ValueTaint> known;
  llvm::SmallVector<llvm::PHINode *> phis;
};

} // namespace crosslane
