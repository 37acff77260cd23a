#include "backend/cpu/Passes.h"
#include "backend/cpu/Target.h"
#include "ir/Operations.h"
#include "support/Prefix.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/MemoryBuffer.h>

using namespace llvm;

namespace crosslane {
namespace {

const Function *undefinedMathFunction(const Module &module) {
  const auto found = find_if(module, [](const Function &function) {
    return function.isDeclaration() && !function.use_empty() &&
           function.getName().starts_with(mathPrefix);
  });
  return found != module.end() ? &*found : nullptr;
}

Error linkLibrary(Kernel &kernel) {
  const std::string path = cpuMathLibraryPath();
  auto buffer = MemoryBuffer::getFile(path);
  if (!buffer)
    return createFileError(path, buffer.getError());
  auto library = getOwningLazyBitcodeModule(std::move(*buffer), kernel.module.getContext());
  if (!library)
    return createFileError(path, library.takeError());
  (*library)->setTargetTriple(kernel.module.getTargetTriple());
  (*library)->setDataLayout(kernel.module.getDataLayout());
  if (Linker::linkModules(kernel.module, std::move(*library), Linker::LinkOnlyNeeded))
    return createStringError("cannot link " + path);
  if (const Function *missing = undefinedMathFunction(kernel.module))
    return createStringError("unsupported math function '" +
                             missing->getName().drop_front(mathPrefix.size()) + "'");
  for (Function &function : kernel.module) {
    if (const std::optional<Op> op = operationNamed(function.getName()))
      declareOperation(kernel.module, *op);
    if (function.isDeclaration() || &function == kernel.function)
      continue;
    function.setLinkage(GlobalValue::InternalLinkage);
    function.setComdat(nullptr);
    retarget(function, kernel.instructionSet);
  }
  return Error::success();
}

} // namespace

Error linkMath(Kernel &kernel) {
  if (undefinedMathFunction(kernel.module))
    if (Error error = linkLibrary(kernel))
      return error;
  settleMultiplyAdds(kernel);
  return Error::success();
}

} // namespace crosslane
