#include "backend/nvptx/Passes.h"
#include "ir/Operations.h"

using namespace llvm;

namespace crosslane::ptx {
namespace {

/// A parameter that holds the bytes themselves, which the kernel reads where they lie.
AttributeSet bytesInPlace(LLVMContext &context, uint32_t bytes) {
  AttrBuilder attributes(context);
  attributes.addByValAttr(ArrayType::get(Type::getInt8Ty(context), bytes))
      .addAlignmentAttr(16)
      .addAttribute(Attribute::ReadOnly)
      .addAttribute("nvvm.grid_constant");
  return AttributeSet::get(context, attributes);
}

void settle(Entry &entry, const PtxVariant &variant) {
  Function &old = *entry.function;
  LLVMContext &context = old.getContext();
  SmallVector<Type *> types(old.getFunctionType()->params());
  SmallVector<AttributeSet> attributes;
  for (const auto [index, argument] : enumerate(entry.signature.arguments)) {
    const bool isOffset = argument.kind == ArgumentKind::LocalPointer;
    types[index] = isOffset ? Type::getInt64Ty(context) : types[index];
    attributes.push_back(isOffset ? AttributeSet() : old.getAttributes().getParamAttrs(index));
  }
  for (const auto &[index, bytes] : variant.inlinedBuffers)
    attributes[index] = bytesInPlace(context, bytes);
  if (takesGeometry(entry.unit, variant)) {
    types.push_back(PointerType::getUnqual(context));
    attributes.push_back(bytesInPlace(context, sizeof(Geometry)));
  }

  Function *made = Function::Create(FunctionType::get(old.getReturnType(), types, false),
                                    old.getLinkage(), "", old.getParent());
  made->setCallingConv(CallingConv::PTX_Kernel);
  made->setAttributes(
      AttributeList::get(context, old.getAttributes().getFnAttrs(), {}, attributes));
  made->takeName(&old);
  made->splice(made->begin(), &old);
  IRBuilder<> builder(&made->front(), made->front().getFirstNonPHIOrDbgOrAlloca());
  for (auto [before, after] : zip(old.args(), made->args())) {
    Value *value = &after;
    // The mask changes nothing, but shows the alignment.
    if (before.getType() != after.getType())
      value =
          builder.CreatePtrAdd(dynamicShared(*old.getParent()),
                               builder.CreateAnd(&after, uint32_t{~(localPointerAlignment - 1)}));
    before.replaceAllUsesWith(value);
  }
  old.replaceAllUsesWith(made);
  old.eraseFromParent();
  entry.function = made;
}

void boundBlock(const Entry &entry, const PtxVariant &variant) {
  const auto [x, y, z] = entry.signature.requiredBlock;
  entry.function->removeFnAttr("nvvm.reqntid"); // A partial block is smaller.
  for (const uint32_t threads : {variant.blockThreads, entry.signature.maxBlockThreads, x * y * z})
    if (threads != 0)
      entry.function->addFnAttr("nvvm.maxntid", std::to_string(std::min(threads, 1024U)));
  if (variant.isSparse)
    entry.function->addFnAttr("nvvm.minctasm", "1");
}

} // namespace

GlobalVariable *dynamicShared(Module &module) {
  constexpr StringLiteral name = "crosslane$shared";
  Type *bytes = ArrayType::get(Type::getInt8Ty(module.getContext()), 0);
  return module.getOrInsertGlobal(name, bytes, [&] {
    auto *made = new GlobalVariable(module, bytes, false, GlobalValue::ExternalLinkage, nullptr,
                                    name, nullptr, GlobalValue::NotThreadLocal, SharedSpace);
    made->setAlignment(Align(localPointerAlignment));
    return made;
  });
}

void settleParameters(Program &program) {
  // LLVM takes two variables for different memory, so all names of the dynamic part become one.
  GlobalVariable *shared = dynamicShared(program.module);
  for (GlobalVariable &variable : make_early_inc_range(program.module.globals()))
    if (variable.isDeclaration() && variable.getAddressSpace() == SharedSpace &&
        &variable != shared) {
      shared->setAlignment(std::max(*shared->getAlign(), variable.getAlign().valueOrOne()));
      variable.replaceAllUsesWith(shared);
      variable.eraseFromParent();
    }
  for (Entry &entry : program.entries) {
    settle(entry, program.job.variant);
    boundBlock(entry, program.job.variant);
  }
}

} // namespace crosslane::ptx
