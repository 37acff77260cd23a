#include "frontend/device/Symbols.h"
#include "frontend/metal/Inputs.h"
#include "frontend/metal/KernelDeclarations.h"
#include "frontend/metal/Passes.h"
#include "ir/Operations.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace crosslane {
namespace {

Type *typeOf(const ArgumentSignature &argument, LLVMContext &context) {
  if (argument.kind == ArgumentKind::Sampler)
    return Type::getInt64Ty(context);
  const unsigned space = argument.kind == ArgumentKind::Image            ? GenericSpace
                         : argument.kind == ArgumentKind::LocalPointer   ? SharedSpace
                         : is_contained(argument.qualifiers, "constant") ? ConstantSpace
                                                                         : GlobalSpace;
  return PointerType::get(context, space);
}

/// A class comes in memory, with its parts one after another.
Value *assemble(IRBuilderBase &builder, Argument &parameter, ArrayRef<Value *> parts) {
  if (!parameter.hasByValAttr())
    return parts.front();
  AllocaInst *object = builder.CreateAlloca(parameter.getParamByValType());
  object->setAlignment(std::max(object->getAlign(), parameter.getParamAlign().valueOrOne()));
  for (const auto [index, part] : enumerate(parts))
    builder.CreateStore(part, builder.CreateConstInBoundsGEP1_32(part->getType(), object, index));
  return object;
}

/// Moves the body, with its debug information, to a function of the bound arguments.
Function &makeKernel(Function &declared, const MetalKernel &description) {
  Module &module = *declared.getParent();
  declared.removeDeadConstantUsers();
  ValueToValueMapTy copies;
  Function &body = declared.use_empty() ? declared : *CloneFunction(&declared, copies);
  const auto types = map_to_vector(description.signature.arguments, [&](const auto &argument) {
    return typeOf(argument, module.getContext());
  });
  Function &kernel = *Function::Create(FunctionType::get(body.getReturnType(), types, false),
                                       GlobalValue::ExternalLinkage, "", module);
  kernel.addFnAttrs(AttrBuilder(module.getContext(), body.getAttributes().getFnAttrs()));
  kernel.setCallingConv(CallingConv::PTX_Kernel);
  kernel.splice(kernel.begin(), &body);
  kernel.setSubprogram(body.getSubprogram());
  body.setSubprogram(nullptr);

  IRBuilder<> builder(&*kernel.getEntryBlock().begin());
  Argument *bound = kernel.arg_begin();
  for (const auto [parameter, meaning] : zip_equal(body.args(), description.parameters)) {
    SmallVector<Value *> parts;
    for (unsigned index = 0; index < meaning.arguments; ++index)
      parts.push_back(bound++);
    for (unsigned index = 0; !meaning.input.empty() && index < meaning.components; ++index)
      parts.push_back(builder.CreateZExtOrTrunc(computeInput(builder, meaning.input, index),
                                                builder.getIntNTy(8 * meaning.componentBytes)));
    parameter.replaceAllUsesWith(assemble(builder, parameter, parts));
  }
  body.eraseFromParent();
  return kernel;
}

} // namespace

void dropAnnotations(DeviceUnit &unit) {
  if (GlobalVariable *annotations = unit.module.getNamedGlobal("llvm.global.annotations"))
    annotations->eraseFromParent();
  rewriteEach<IntrinsicInst>(unit.module, [](IntrinsicInst &call) {
    return is_contained({Intrinsic::var_annotation, Intrinsic::ptr_annotation},
                        call.getIntrinsicID())
               ? call.getArgOperand(0)
               : nullptr;
  });
}

void makeMetalEntryPoints(MetalUnit &unit) {
  std::vector<std::pair<Function *, MetalKernel>> declared;
  for (Function &function : unit.module)
    if (!function.isDeclaration())
      if (auto kernel = describeMetalKernel(unit.generated.declarationOf(function.getName())))
        declared.emplace_back(&function, std::move(*kernel));
  StringSet<> names;
  for (auto &[function, description] : declared) {
    KernelSignature &signature = description.signature;
    if (!names.insert(signature.name).second)
      description.problems.push_back(
          {description.where,
           "two kernels are named '" + signature.name + "'; give each its own with host_name"});
    for (const Problem &problem : description.problems)
      unit.reject(problem.where, problem.text);
    if (!description.problems.empty())
      continue;
    Function &kernel = makeKernel(*function, description);
    if (GlobalValue *holder = unit.module.getNamedValue(signature.name))
      holder->setName(signature.name + ".inner");
    kernel.setName(signature.name);
    layOutArguments(unit, kernel, signature);
    unit.signature.kernels.push_back(std::move(signature));
  }
}

} // namespace crosslane
