#include "backend/vector/widen/Widen.h"

#include <llvm/ADT/MapVector.h>

using namespace llvm;

namespace crosslane {
namespace {

/// A wide value in memory, where a loop can reach one lane of it.
class LaneArrays {
public:
  LaneArrays(const Gang &gang, Type *type) : gang(&gang), type(type), leaves(leafTypes(type)) {
    for (Type *leaf : leaves) {
      arrays.push_back(
          gang.newVariable(FixedVectorType::get(storedType(leaf), gang.width), "lanes"));
      gang.builder.CreateLifetimeStart(arrays.back());
    }
  }

  void storeAll(Value *wide) const {
    for (const auto [array, vector] : zip(arrays, splitWide(gang->builder, wide)))
      gang->write(array, gang->builder.CreateZExt(vector, array->getAllocatedType()));
  }

  Value *loadAll() const {
    Values vectors;
    for (const auto [array, leaf] : zip(arrays, leaves))
      vectors.push_back(gang->builder.CreateTrunc(gang->read(array), wideType(leaf, gang->width)));
    return joinWide(gang->builder, vectors);
  }

  void storeLane(Value *lane, Value *value) const {
    IRBuilderBase &builder = gang->builder;
    for (const auto [array, scalar] : zip(arrays, splitScalars(builder, value))) {
      Type *stored = storedType(scalar->getType());
      builder.CreateStore(builder.CreateZExt(scalar, stored),
                          builder.CreateGEP(stored, array, lane));
    }
  }

  Value *loadLane(Value *lane) const {
    IRBuilderBase &builder = gang->builder;
    Values scalars;
    for (const auto [array, leaf] : zip(arrays, leaves)) {
      Type *stored = storedType(leaf);
      scalars.push_back(builder.CreateTrunc(
          builder.CreateLoad(stored, builder.CreateGEP(stored, array, lane)), leaf));
    }
    return joinScalars(builder, type, scalars);
  }

  void release() const {
    for (AllocaInst *array : arrays)
      gang->builder.CreateLifetimeEnd(array);
  }

private:
  const Gang *gang;
  Type *type;
  SmallVector<Type *, 2> leaves;
  SmallVector<AllocaInst *, 2> arrays;
};

/// Finds each lane's operands, from memory where no cheaper way is known.
class LaneOperands {
public:
  explicit LaneOperands(const Gang &gang) : gang(gang) {}

  void prepare(Value *operand) {
    if (gang.isUniform(operand) || stored.contains(operand))
      return;
    if (GetElementPtrInst *address = asIndexing(operand)) {
      for (Value *part : address->operand_values())
        prepare(part);
    } else if (isa<SExtInst, ZExtInst, AddrSpaceCastInst>(operand) &&
               gang.shapes[operand].isVarying()) {
      prepare(cast<Instruction>(operand)->getOperand(0));
    } else {
      stored.try_emplace(operand, gang, operand->getType())
          .first->second.storeAll(gang.lanes(operand));
    }
  }

  Value *get(Value *operand, Value *lane) const {
    if (gang.isUniform(operand))
      return gang.base(operand);
    if (const auto *found = stored.find(operand); found != stored.end())
      return found->second.loadLane(lane);
    return gang.copy(*cast<Instruction>(operand), [&](Value *part) { return get(part, lane); });
  }

  void release() const {
    for (const auto &[operand, arrays] : stored)
      arrays.release();
  }

private:
  /// A vector of narrow indices is cheaper than one of pointers.
  GetElementPtrInst *asIndexing(Value *operand) const {
    auto *address = dyn_cast<GetElementPtrInst>(operand);
    return address && gang.shapes[address].isVarying() &&
                   gang.isUniform(address->getPointerOperand())
               ? address
               : nullptr;
  }

  const Gang &gang;
  MapVector<const Value *, LaneArrays> stored;
};

} // namespace

Value *forEachThread(Gang &gang, Instruction &instruction,
                     function_ref<Value *(Instruction &, Value *)> emit) {
  LaneOperands operands(gang);
  for (Value *operand : instruction.operand_values())
    operands.prepare(operand);
  std::optional<LaneArrays> results;
  if (!instruction.use_empty())
    results.emplace(gang, instruction.getType());
  gang.forEachLane(gang.mask, [&](Value *lane) {
    Instruction *copy =
        gang.copy(instruction, [&](Value *operand) { return operands.get(operand, lane); });
    Value *result = emit ? emit(*copy, lane) : copy;
    if (results)
      results->storeLane(lane, result);
  });
  operands.release();
  if (!results)
    return nullptr;
  Value *wide = results->loadAll();
  results->release();
  return wide;
}

} // namespace crosslane
