#include "backend/vector/analysis/LaneSteps.h"

#include "backend/Replace.h"
#include "backend/cpu/Access.h"
#include "ir/Operations.h"

#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace crosslane {
namespace {

constexpr unsigned narrowGang = 8;
/// Up to this many elements apart, lanes still share vector accesses.
constexpr int64_t closeElements = 4;

int64_t scaled(int64_t step, uint64_t factor) { return static_cast<int64_t>(step * factor); }

} // namespace

bool isBlockIndexAlongY(const Value &value) {
  return isOperation(&value, Op::BlockIndex) && constantOperand(cast<CallInst>(value), 0) == 1;
}

LaneSteps::LaneSteps(const Kernel &kernel, Axis axis)
    : axis(axis), threadsInStep(axis == Axis::Y ? std::max(kernel.variant.blockShape[1], 1U) : 1),
      shapes(*kernel.function, {narrowGang, kernel.blockThreads()}) {}

bool LaneSteps::losesLanes(const BasicBlock *header) const {
  SmallVector<BasicBlock *> exiting;
  loops().getLoopFor(header)->getExitingBlocks(exiting);
  return any_of(exiting, [&](const BasicBlock *block) {
    return shapes.diverges(shapes.order()[shapes.order().indexOf(block)]);
  });
}

std::optional<int64_t> LaneSteps::of(const Value *value) {
  if (const Shape shape = shapes[value]; axis == Axis::X && !shape.isVarying())
    return shape.offset(1);
  if (!isa<Instruction>(value) || operationOf(value))
    return isBlockIndexAlongY(*value) ? 1 : 0;
  if (const auto known = steps.find(value); known != steps.end())
    return known->second;
  steps[value] = std::nullopt;
  const std::optional<int64_t> step = ofVarying(*cast<Instruction>(value));
  return steps[value] = step;
}

bool LaneSteps::isScattered(const Instruction &access) {
  const std::optional<int64_t> step = of(getLoadStorePointerOperand(&access));
  const int64_t reach = closeElements * threadsInStep *
                        static_cast<int64_t>(access.getDataLayout().getTypeStoreSize(
                            getLoadStoreType(&access)->getScalarType()));
  return !step || *step > reach || *step < -reach;
}

bool LaneSteps::isScatteredOutsideBlock(const Instruction &instruction) {
  const Value *pointer = getLoadStorePointerOperand(&instruction);
  return pointer && none_of(objectsOf(pointer), isBlockVariable) && isScattered(instruction);
}

std::optional<int64_t> LaneSteps::ofVarying(const Instruction &instruction) {
  if (const auto *address = dyn_cast<GetElementPtrInst>(&instruction))
    return ofAddress(*address);
  // A counter is taken to keep the step that it starts with.
  if (const auto *phi = dyn_cast<PHINode>(&instruction)) {
    const Loop *loop = loops().getLoopFor(phi->getParent());
    const bool isCounter = loop && loop->getHeader() == phi->getParent();
    return of(isCounter ? phi->getIncomingValueForBlock(loop->getLoopPreheader())
                        : phi->getIncomingValue(0));
  }
  if (instruction.getType()->isIntOrPtrTy() && isa<CastInst, FreezeInst>(instruction) &&
      instruction.getOperand(0)->getType()->isIntOrPtrTy())
    return of(instruction.getOperand(0));
  if (isa<SelectInst, MinMaxIntrinsic>(instruction)) {
    const unsigned first = isa<SelectInst>(instruction) ? 1 : 0;
    const std::optional<int64_t> step = of(instruction.getOperand(first));
    return step != 0 ? step : of(instruction.getOperand(first + 1));
  }
  if (instruction.isBinaryOp() && instruction.getType()->isIntegerTy())
    return ofArithmetic(instruction);
  const bool readsAlike = isa<LoadInst>(instruction) && of(instruction.getOperand(0)) == 0;
  return readsAlike ? std::optional<int64_t>(0) : std::nullopt;
}

std::optional<int64_t> LaneSteps::ofAddress(const GetElementPtrInst &address) {
  std::optional<int64_t> total = of(address.getPointerOperand());
  for (auto index = gep_type_begin(address); total && index != gep_type_end(address); ++index) {
    const std::optional<int64_t> step = of(index.getOperand());
    if (!step)
      return std::nullopt;
    if (*step != 0)
      *total += scaled(*step, index.getSequentialElementStride(address.getDataLayout()));
  }
  return total;
}

std::optional<int64_t> LaneSteps::ofArithmetic(const Instruction &instruction) {
  const std::optional<int64_t> left = of(instruction.getOperand(0));
  const std::optional<int64_t> right = of(instruction.getOperand(1));
  if (!left || !right)
    return std::nullopt;
  if (*left == 0 && *right == 0)
    return 0;
  const auto *constant = dyn_cast<ConstantInt>(instruction.getOperand(1));
  switch (instruction.getOpcode()) {
  case Instruction::Sub:
    return *left - *right;
  case Instruction::Mul:
    return constant ? std::optional(scaled(*left, constant->getLimitedValue())) : std::nullopt;
  case Instruction::Shl:
    return constant
               ? std::optional(scaled(*left, uint64_t{1} << (constant->getLimitedValue() % 64)))
               : std::nullopt;
  case Instruction::UDiv:
  case Instruction::SDiv:
  case Instruction::LShr:
  case Instruction::AShr:
    return *right == 0 && std::abs(*left) == 1 ? std::optional<int64_t>(0) : std::nullopt;
  default: // A remainder, a mask or a flipped bit mostly leaves neighbours together.
    return *left + *right;
  }
}

} // namespace crosslane
