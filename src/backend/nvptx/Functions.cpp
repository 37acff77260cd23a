#include "backend/nvptx/Passes.h"
#include "ir/Operations.h"
#include "ir/RunPasses.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace crosslane::ptx {
namespace {

bool isEntry(const Function &function) {
  return function.getCallingConv() == CallingConv::PTX_Kernel;
}

/// As nvcc's --use_fast_math, which takes the hardware's quick division and root.
void approximate(Function &function) {
  for (Instruction &instruction : instructions(function)) {
    const auto *call = dyn_cast<IntrinsicInst>(&instruction);
    if (instruction.getType()->getScalarType()->isFloatTy() &&
        (instruction.getOpcode() == Instruction::FDiv ||
         (call && call->getIntrinsicID() == Intrinsic::sqrt)))
      instruction.setHasApproxFunc(true);
  }
}

} // namespace

void adoptFunctions(Program &program) {
  Module &module = program.module;
  if (all_of(program.units, std::mem_fn(&UnitSignature::fastMath)))
    for_each(module, approximate);
  if (Error error = linkLibraries(module))
    program.refusal = toString(std::move(error));
  const bool flushes = all_of(program.units, std::mem_fn(&UnitSignature::flushDenormals));
  for (GlobalVariable &variable : module.globals())
    if (variable.getAddressSpace() == GenericSpace && !variable.isDeclaration())
      variable.setLinkage(GlobalValue::InternalLinkage);
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    function.setComdat(nullptr);
    function.removeFnAttr("denormal-fp-math");
    function.removeFnAttr(Attribute::OptimizeNone);
    function.addFnAttr("denormal-fp-math-f32", flushes ? "preserve-sign" : "ieee");
    if (!isEntry(function))
      function.setLinkage(GlobalValue::InternalLinkage);
    if (function.getName().starts_with(mathPrefix) || function.getName().starts_with(imagePrefix))
      function.addFnAttr(Attribute::AlwaysInline);
  }
}

void inlineEntryState(Program &program) {
  SmallSetVector<Function *, 32> reached;
  for (const Entry &entry : program.entries)
    if (takesGeometry(entry.unit, program.job.variant) || spilledSharedBytes(entry.signature) != 0)
      reached.insert(entry.function);
  for (size_t index = 0; index < reached.size(); ++index)
    for (Instruction &instruction : instructions(*reached[index])) {
      auto *call = dyn_cast<CallInst>(&instruction);
      Function *callee = call ? call->getCalledFunction() : nullptr;
      // The libraries' slow paths know of neither.
      if (!callee || callee->isDeclaration() || !callee->isConvergent())
        continue;
      call->removeFnAttr(Attribute::NoInline);
      callee->removeFnAttr(Attribute::NoInline);
      callee->addFnAttr(Attribute::AlwaysInline);
      reached.insert(callee);
    }
  runPasses(program.module, "function(sroa),always-inline,globaldce,function(sroa,instsimplify)");
}

} // namespace crosslane::ptx
