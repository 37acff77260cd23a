#include "backend/cpu/EmitCode.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

namespace crosslane {

void defineDescriptor(Module &module, const abi::KernelDescriptor &descriptor) {
  LLVMContext &context = module.getContext();
  const auto field = [&](auto value) -> Constant * {
    return ConstantInt::get(IntegerType::get(context, 8 * sizeof value), uint64_t(value));
  };
  Constant *fields = ConstantStruct::getAnon(
      {field(descriptor.dynamicSharedOffset), field(descriptor.scratchBytesPerGang),
       field(descriptor.width), field(descriptor.engine), field(descriptor.takesRuns),
       field(descriptor.prefersSwap)});
  GlobalVariable *global = module.getOrInsertGlobal(abi::descriptorSymbol, fields->getType());
  global->setInitializer(fields);
  global->setConstant(true);
}

std::string emitCode(Module &module, TargetMachine &target, CpuOutput output) {
  SmallString<0> code;
  raw_svector_ostream stream(code);
  legacy::PassManager passes;
  target.addPassesToEmitFile(passes, stream, nullptr,
                             output == CpuOutput::Object ? CodeGenFileType::ObjectFile
                                                         : CodeGenFileType::AssemblyFile);
  passes.run(module);
  return std::string(code);
}

void collectError(const DiagnosticInfo *diagnostic, void *errors) {
  if (diagnostic->getSeverity() != DS_Error)
    return;
  raw_string_ostream stream(*static_cast<std::string *>(errors));
  DiagnosticPrinterRawOStream printer(stream);
  diagnostic->print(printer);
}

} // namespace crosslane
