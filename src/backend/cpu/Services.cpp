#include "backend/cpu/Services.h"

#include "backend/cpu/Target.h"

#include <llvm/ADT/SmallVectorExtras.h>

using namespace llvm;

namespace crosslane {

Function *createEntry(Kernel &kernel) {
  LLVMContext &context = kernel.module.getContext();
  Function *entry = Function::Create(
      FunctionType::get(Type::getVoidTy(context), PointerType::getUnqual(context), false),
      GlobalValue::ExternalLinkage, abi::entrySymbol, kernel.module);
  entry->setDoesNotThrow();
  entry->addDereferenceableParamAttr(0, sizeof(abi::BlockContext));
  entry->addParamAttr(0, Attribute::getWithAlignment(context, Align::Of<abi::BlockContext>()));
  retarget(*entry, kernel.instructionSet);
  return entry;
}

CallInst *callService(IRBuilderBase &builder, StringRef name, Type *result,
                      ArrayRef<Value *> arguments) {
  const auto parameters = map_to_vector(arguments, std::mem_fn(&Value::getType));
  const FunctionCallee service = builder.GetInsertBlock()->getModule()->getOrInsertFunction(
      (abi::servicePrefix + name).str(), FunctionType::get(result, parameters, false));
  CallInst *call = builder.CreateCall(service, arguments);
  call->setDoesNotThrow();
  // A service finds the user's line from its return address.
  call->setTailCallKind(CallInst::TCK_NoTail);
  return call;
}

Value *contextField(IRBuilderBase &builder, size_t offset) {
  Function *function = builder.GetInsertBlock()->getParent();
  Value *context = function->getName() == abi::entrySymbol
                       ? static_cast<Value *>(function->getArg(0))
                       : callService(builder, "context", builder.getPtrTy());
  return builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), context, offset);
}

LoadInst *loadFromContext(IRBuilderBase &builder, Type *type, size_t offset) {
  LoadInst *load = builder.CreateLoad(type, contextField(builder, offset));
  MDNode *flag = MDNode::get(builder.getContext(), {});
  load->setMetadata(LLVMContext::MD_invariant_load, flag);
  load->setMetadata(LLVMContext::MD_noundef, flag);
  return load;
}

LoadInst *loadBuffer(IRBuilderBase &builder, size_t offset, uint64_t knownBytes) {
  LoadInst *load = loadFromContext(builder, builder.getPtrTy(), offset);
  const auto describe = [&](unsigned kind, uint64_t bytes) {
    load->setMetadata(
        kind, MDNode::get(builder.getContext(), ConstantAsMetadata::get(builder.getInt64(bytes))));
  };
  describe(LLVMContext::MD_align, abi::memoryAlignment);
  if (knownBytes != 0)
    describe(LLVMContext::MD_dereferenceable, knownBytes);
  return load;
}

} // namespace crosslane
