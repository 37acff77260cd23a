#include "frontend/opencl/builtins/Components.h"
#include "frontend/opencl/builtins/Families.h"
#include "ir/Operations.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace crosslane {
namespace {

/// From here on, a math function runs in a loop: a copy for each component is slow to compile.
constexpr unsigned manyComponents = 8;

bool callsMath(Function &definition) {
  // The linker meets the same error, and reports it.
  consumeError(definition.materialize());
  return any_of(instructions(definition), [](const Instruction &instruction) {
    const auto *call = dyn_cast<CallInst>(&instruction);
    return call && call->getCalledOperand()->getName().starts_with(mathPrefix);
  });
}

Value *stepPointer(IRBuilderBase &builder, Value *pointer, const ParameterType &type,
                   Value *index) {
  return builder.CreateInBoundsGEP(builder.getIntNTy(8 * type.elementBytes()), pointer, index);
}

Value *callOnEach(Builtin &builtin, Function &scalarForm) {
  IRBuilderBase &builder = builtin.builder;
  return assemble(builder, builtin.resultType, [&](unsigned index) {
    SmallVector<Value *> arguments;
    for (const auto &[argument, type] : zip(builtin.arguments, builtin.prototype.parameters))
      arguments.push_back(type.isPointer
                              ? stepPointer(builder, argument, type, builder.getInt32(index))
                              : componentOf(builder, argument, index));
    return builtin.library.call(builder, scalarForm, arguments);
  });
}

MDNode *keepRolled(LLVMContext &context) {
  const auto hint = [&](StringRef name) {
    return MDNode::get(context, MDString::get(context, name));
  };
  MDNode *identity = MDNode::getDistinct(
      context, {nullptr, hint("llvm.loop.unroll.disable"), hint("crosslane.loop.components")});
  identity->replaceOperandWith(0, identity);
  return identity;
}

/// Vectors pass through memory, where an index that all threads share costs nothing.
Value *callInLoop(Builtin &builtin, Function &scalarForm) {
  IRBuilderBase &builder = builtin.builder;
  Value *results = builder.CreateAlloca(builtin.resultType);
  SmallVector<Value *> sources = builtin.arguments;
  for (Value *&source : sources)
    if (source->getType()->isVectorTy())
      source = builder.CreateAlloca(source->getType());
  for (const auto &[source, argument] : zip(sources, builtin.arguments))
    if (source != argument)
      builder.CreateStore(argument, source);

  BasicBlock *entry = builder.GetInsertBlock();
  BasicBlock *loop = BasicBlock::Create(builder.getContext(), "component", entry->getParent());
  BasicBlock *done = BasicBlock::Create(builder.getContext(), "done", entry->getParent());
  builder.CreateBr(loop);
  builder.SetInsertPoint(loop);
  PHINode *index = builder.CreatePHI(builder.getInt64Ty(), 2);
  SmallVector<Value *> arguments;
  for (const auto &[source, type, parameter] :
       zip(sources, builtin.prototype.parameters, scalarForm.args())) {
    Value *argument = type.components > 1 ? stepPointer(builder, source, type, index) : source;
    const bool isInMemory = type.components > 1 && !type.isPointer;
    arguments.push_back(isInMemory ? builder.CreateLoad(parameter.getType(), argument) : argument);
  }
  Value *result = builtin.library.call(builder, scalarForm, arguments);
  builder.CreateStore(result, builder.CreateInBoundsGEP(result->getType(), results, index));

  Value *next = builder.CreateNUWAdd(index, builder.getInt64(1));
  index->addIncoming(builder.getInt64(0), entry);
  index->addIncoming(next, loop);
  Value *more = builder.CreateICmpULT(next, builder.getInt64(componentCount(builtin.resultType)));
  builder.CreateCondBr(more, loop, done)
      ->setMetadata(LLVMContext::MD_loop, keepRolled(builder.getContext()));
  builder.SetInsertPoint(done);
  return builder.CreateLoad(builtin.resultType, results);
}

} // namespace

Value *defineByComponent(Builtin &builtin) {
  const unsigned count = componentCount(builtin.resultType);
  if (count == 1 || !builtin.takesNumbers(builtin.arguments.size()))
    return nullptr;
  Prototype scalar = builtin.prototype;
  for (ParameterType &type : scalar.parameters) {
    if (type.components != count && (type.components != 1 || type.isPointer))
      return nullptr;
    type.components = 1;
  }
  Function *scalarForm = builtin.library.find(scalar);
  if (scalarForm == nullptr || scalarForm->arg_size() != builtin.arguments.size() ||
      scalarForm->getReturnType() != builtin.resultType->getScalarType())
    return nullptr;
  return count >= manyComponents && callsMath(*scalarForm) ? callInLoop(builtin, *scalarForm)
                                                           : callOnEach(builtin, *scalarForm);
}

} // namespace crosslane
