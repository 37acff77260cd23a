// Any inline PTX is refused, or becomes valid IR.
#include "ir/ptx/Translate.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>

using namespace llvm;

namespace crosslane::ptx {

/// The first byte gives the types of the two outputs and of the inputs, in pairs of bits.
extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  if (size == 0)
    return -1;
  LLVMContext context;
  Module module("fuzzed", context);
  IRBuilder<> builder(context);
  Type *const types[] = {builder.getInt32Ty(), builder.getInt64Ty(), builder.getFloatTy(),
                         builder.getInt16Ty()};
  const auto typeAt = [&](unsigned index) { return types[(data[0] >> (2 * index)) & 3]; };
  SmallVector<Type *> inputs(14, typeAt(3));
  inputs[0] = typeAt(2);
  std::string constraints = "=r,=r";
  for (size_t index = 0; index < inputs.size(); ++index)
    constraints += ",r";

  Function *kernel = Function::Create(FunctionType::get(builder.getVoidTy(), inputs, false),
                                      Function::ExternalLinkage, "kernel", module);
  builder.SetInsertPoint(BasicBlock::Create(context, "", kernel));
  auto *type = FunctionType::get(StructType::get(typeAt(0), typeAt(1)), inputs, false);
  const CallInst *call =
      builder.CreateCall(InlineAsm::get(type, {data + 1, size - 1}, constraints, true),
                         SmallVector<Value *>(make_pointer_range(kernel->args())));
  builder.CreateRetVoid();

  findObstacle(*call);
  if (!translateInlinePtx(*kernel) && verifyModule(module, &errs()))
    std::abort();
  return 0;
}

} // namespace crosslane::ptx
