#include "backend/EmitCode.h"

#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

namespace crosslane {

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
