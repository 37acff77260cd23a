#include "backend/Replace.h"
#include "backend/cpu/LlvmPasses.h"
#include "backend/cpu/Passes.h"
#include "backend/cpu/Target.h"
#include "ir/Operations.h"
#include "ir/ptx/Translate.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace crosslane {
namespace {

Value *inDynamicShared(IRBuilderBase &builder, Module &module, Value *offset) {
  Type *bytes = ArrayType::get(builder.getInt8Ty(), 0);
  constexpr StringLiteral name = "crosslane.dynamic.shared";
  Constant *region = module.getOrInsertGlobal(name, bytes, [&] {
    auto *made = new GlobalVariable(module, bytes, false, GlobalValue::ExternalLinkage, nullptr,
                                    name, nullptr, GlobalValue::NotThreadLocal, SharedSpace);
    made->setAlignment(Align(abi::memoryAlignment));
    return made;
  });
  // The mask changes nothing, but shows the alignment.
  return builder.CreatePtrAdd(region,
                              builder.CreateAnd(offset, ~uint64_t{localPointerAlignment - 1}));
}

Value *loadArgument(IRBuilderBase &builder, const Kernel &kernel, const Argument &parameter) {
  const ArgumentSignature &argument = kernel.signature.arguments[parameter.getArgNo()];
  Value *address = builder.CreateConstInBoundsGEP1_32(builder.getInt8Ty(),
                                                      kernel.function->getArg(0), argument.offset);
  const Align alignment = commonAlignment(Align(abi::memoryAlignment), argument.offset);
  if (parameter.hasByValAttr()) {
    AllocaInst *copy = builder.CreateAlloca(parameter.getParamByValType());
    copy->setAlignment(std::max(copy->getAlign(), parameter.getParamAlign().valueOrOne()));
    builder.CreateMemCpy(copy, copy->getAlign(), address, alignment, argument.size);
    return copy;
  }
  if (argument.kind == ArgumentKind::LocalPointer)
    return inDynamicShared(builder, kernel.module,
                           builder.CreateLoad(builder.getInt64Ty(), address));
  if (parameter.getType()->isIntegerTy(1))
    return builder.CreateIsNotNull(builder.CreateLoad(builder.getInt8Ty(), address));
  LoadInst *load = builder.CreateAlignedLoad(parameter.getType(), address, alignment);
  if (argument.kind == ArgumentKind::Buffer && load->getType()->isPointerTy()) {
    Metadata *bytes = ConstantAsMetadata::get(builder.getInt64(kernel.variant.argumentAlignment));
    load->setMetadata(LLVMContext::MD_align, MDNode::get(builder.getContext(), bytes));
    load->setMetadata(LLVMContext::MD_noundef, MDNode::get(builder.getContext(), {}));
  }
  return load;
}

/// Moves the body, with its debug information, to a function of the argument buffer.
void unpackArguments(Kernel &kernel, Function &original) {
  LLVMContext &context = original.getContext();
  kernel.function = Function::Create(
      FunctionType::get(Type::getVoidTy(context), PointerType::getUnqual(context), false),
      GlobalValue::ExternalLinkage, "crosslane.thread", kernel.module);
  kernel.function->splice(kernel.function->begin(), &original);
  kernel.function->setSubprogram(original.getSubprogram());
  original.setSubprogram(nullptr);
  IRBuilder<> builder(&*kernel.function->getEntryBlock().begin());
  for (Argument &parameter : original.args())
    parameter.replaceAllUsesWith(loadArgument(builder, kernel, parameter));
  original.eraseFromParent();
}

void simplify(Instruction &instruction) {
  instruction.setAAMetadata(AAMDNodes());
  if (isa<AssumeInst, NoAliasScopeDeclInst>(instruction)) {
    instruction.eraseFromParent();
    return;
  }
  auto *call = dyn_cast<CallInst>(&instruction);
  if (!call)
    return;
  // What is left is the empty assembly that holds the compiler back.
  if (call->isInlineAsm() && call->use_empty()) {
    IRBuilder<>(call).CreateFence(AtomicOrdering::SequentiallyConsistent, SyncScope::SingleThread);
    call->eraseFromParent();
    return;
  }
  call->setAttributes(call->getAttributes().removeFnAttributes(call->getContext()));
  for (unsigned index = 0; index < call->arg_size(); ++index)
    call->removeParamAttr(index, Attribute::NoAlias);
}

void adopt(Kernel &kernel, Function &function) {
  if (function.isDeclaration()) {
    if (const std::optional<Op> op = operationNamed(function.getName()))
      declareOperation(kernel.module, *op);
    else if (function.getName().starts_with(mathPrefix) ||
             function.getName().starts_with(imagePrefix))
      function.setNotConvergent();
    return;
  }
  const bool alwaysInline = function.hasFnAttribute(Attribute::AlwaysInline);
  function.setAttributes(function.getAttributes().removeFnAttributes(function.getContext()));
  if (alwaysInline)
    function.addFnAttr(Attribute::AlwaysInline);
  function.setDoesNotThrow();
  function.setConvergent();
  retarget(function, kernel.instructionSet);
  for (Argument &parameter : function.args())
    parameter.removeAttr(Attribute::NoAlias);
  for (Instruction &instruction : make_early_inc_range(instructions(function)))
    simplify(instruction);
}

void describeArgumentBuffer(Kernel &kernel) {
  AttrBuilder attributes(kernel.module.getContext());
  attributes.addAttribute(Attribute::NoAlias)
      .addAttribute(Attribute::ReadOnly)
      .addAlignmentAttr(abi::memoryAlignment)
      .addDereferenceableAttr(kernel.signature.argumentBytes);
  kernel.function->addParamAttrs(0, attributes);
}

Error lowerInlinePtx(Kernel &kernel) {
  const std::optional<ptx::Refusal> refusal = ptx::translateInlinePtx(*kernel.function);
  if (!refusal)
    return Error::success();
  const auto [file, line] = refusal->where ? sourceLineOf(*refusal->where) : SourceLine();
  return createStringError((line == 0 ? "" : file + ":" + std::to_string(line) + ": ") +
                           "inline PTX (" + refusal->what + ") is not supported on the CPU");
}

} // namespace

Error isolateKernel(Kernel &kernel) {
  unpackArguments(kernel, *kernel.module.getFunction(kernel.signature.name));
  for (GlobalVariable &global : kernel.module.globals()) {
    if (global.isDeclaration())
      continue;
    if (global.getAddressSpace() == SharedSpace)
      global.setLinkage(GlobalValue::InternalLinkage);
    else if (global.isConstant())
      global.setLinkage(GlobalValue::AvailableExternallyLinkage);
    else
      global.setInitializer(nullptr);
  }
  for (Function &function : kernel.module)
    if (!function.isDeclaration() && &function != kernel.function)
      function.setLinkage(GlobalValue::InternalLinkage);
  if (kernel.variant.watching < Watching::Accesses)
    replaceOperation(kernel.module, Op::Hint, [](IRBuilderBase &, CallInst &) { return nullptr; });
  runPasses(kernel, "globaldce");
  if (Error error = lowerInlinePtx(kernel))
    return error;
  runPasses(kernel, "globaldce");
  for (Function &function : kernel.module)
    adopt(kernel, function);
  describeArgumentBuffer(kernel);
  return Error::success();
}

} // namespace crosslane
