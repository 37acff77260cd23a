#include "frontend/opencl/builtins/Components.h"
#include "frontend/opencl/builtins/Families.h"

#include <llvm/Analysis/VectorUtils.h>

using namespace llvm;

namespace crosslane {
namespace {

template <Instruction::BinaryOps Join> Value *joinTopBits(Builtin &builtin) {
  IRBuilderBase &builder = builtin.builder;
  Value *operand = builtin.arguments[0];
  Value *joined = componentOf(builder, operand, 0);
  for (unsigned index = 1; index < componentCount(operand->getType()); ++index)
    joined = builder.CreateBinOp(Join, joined, componentOf(builder, operand, index));
  return builder.CreateZExt(builder.CreateIsNeg(joined), builtin.resultType);
}

Value *select(Builtin &builtin) {
  IRBuilderBase &builder = builtin.builder;
  Value *choice = builtin.arguments[2];
  Value *takesSecond = choice->getType()->isVectorTy() ? builder.CreateIsNeg(choice)
                                                       : builder.CreateIsNotNull(choice);
  return builder.CreateSelect(takesSecond, builtin.arguments[1], builtin.arguments[0]);
}

Value *selectBits(Builtin &builtin) {
  IRBuilderBase &builder = builtin.builder;
  const auto bits = [&](size_t position) {
    return builder.CreateBitCast(builtin.arguments[position], bitsType(builtin.resultType));
  };
  Value *first = bits(0);
  Value *difference = builder.CreateXor(first, bits(1));
  return builder.CreateBitCast(builder.CreateXor(first, builder.CreateAnd(difference, bits(2))),
                               builtin.resultType);
}

Value *shuffle(Builtin &builtin) {
  IRBuilderBase &builder = builtin.builder;
  const ArrayRef<Value *> inputs = ArrayRef(builtin.arguments).drop_back();
  Value *source = inputs.size() == 1 ? inputs.front() : concatenateVectors(builder, inputs);
  return assemble(builder, builtin.resultType, [&](unsigned index) {
    Value *position = componentOf(builder, builtin.arguments.back(), index);
    return builder.CreateExtractElement(
        source, builder.CreateAnd(position, componentCount(source->getType()) - 1));
  });
}

struct Selection {
  StringLiteral name;
  size_t parameters;
  Value *(*define)(Builtin &);
};

constexpr Selection selections[] = {
    {"any", 1, joinTopBits<Instruction::Or>},
    {"all", 1, joinTopBits<Instruction::And>},
    {"select", 3, select},
    {"bitselect", 3, selectBits},
    {"shuffle", 2, shuffle},
    {"shuffle2", 3, shuffle},
};

} // namespace

Value *defineSelection(Builtin &builtin) {
  for (const auto &[name, parameters, define] : selections)
    if (builtin.prototype.name == name && builtin.takesValues(parameters))
      return define(builtin);
  return nullptr;
}

} // namespace crosslane
