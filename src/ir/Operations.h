#pragma once

#include <llvm/IR/IRBuilder.h>

#include <optional>

namespace crosslane {

enum AddressSpace : uint8_t {
  GenericSpace = 0,
  GlobalSpace = 1,
  SharedSpace = 3,
  ConstantSpace = 4,
  PrivateSpace = 5,
};

enum class Op : uint8_t {
#define OPERATION(id, name, type, effect) id,
#include "ir/Operations.def"
};

/// Math functions are operations too: this, the C name, and ".f32" or ".f64".
constexpr llvm::StringLiteral mathPrefix = "crosslane.math.";
/// So are the functions of images. A back end links its own library of each.
constexpr llvm::StringLiteral imagePrefix = "crosslane.image.";

std::optional<Op> operationNamed(llvm::StringRef name);

/// The operation that `value` calls, if it is such a call.
std::optional<Op> operationOf(const llvm::Value *value);

inline bool isOperation(const llvm::Value *value, Op op) { return operationOf(value) == op; }

inline bool isBarrier(const llvm::Value *value) {
  return isOperation(value, Op::Barrier) || isOperation(value, Op::BarrierCount);
}

/// Whether `value` calls an operation that waits for the lanes of a mask, its first operand.
inline bool isMaskedCollective(const llvm::Value *value) {
  const std::optional<Op> op = operationOf(value);
  return op == Op::WarpSync || op == Op::WarpBallot || op == Op::WarpShuffle;
}

inline bool isCollective(const llvm::Value *value) {
  return isMaskedCollective(value) || isOperation(value, Op::WarpActive);
}

inline bool isWatch(const llvm::Value *value) {
  const std::optional<Op> op = operationOf(value);
  return op == Op::Watch || op == Op::WatchRead || op == Op::WatchIf;
}

/// Whether stored kernel IR may use the operation.
bool isStorable(Op op);

llvm::FunctionType *operationType(llvm::LLVMContext &context, Op op);

/// Declares the operation, and gives the declaration the attributes that its effect implies.
llvm::Function *declareOperation(llvm::Module &module, Op op);

llvm::CallInst *createOperation(llvm::IRBuilderBase &builder, Op op,
                                llvm::ArrayRef<llvm::Value *> operands = {});

/// Every call of the operation, as a list that stays valid while they are replaced.
llvm::SmallVector<llvm::CallInst *> callsOf(llvm::Module &module, Op op);

} // namespace crosslane
