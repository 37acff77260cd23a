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

struct Library {
  StringLiteral prefix;
  std::filesystem::path (*path)();
};

// Images come first, since they may use math.
constexpr Library libraries[] = {{imagePrefix, cpuImageLibraryPath},
                                 {mathPrefix, cpuMathLibraryPath}};

const Function *undefinedFunction(const Module &module, StringRef prefix) {
  const auto found = find_if(module, [&](const Function &function) {
    return function.isDeclaration() && !function.use_empty() &&
           function.getName().starts_with(prefix);
  });
  return found != module.end() ? &*found : nullptr;
}

Error linkLibrary(Kernel &kernel, const Library &wanted) {
  const std::string path = wanted.path();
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
  if (const Function *missing = undefinedFunction(kernel.module, wanted.prefix))
    return createStringError("unsupported function '" + missing->getName() + "'");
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

Error linkLibraries(Kernel &kernel) {
  for (const Library &library : libraries)
    if (undefinedFunction(kernel.module, library.prefix))
      if (Error error = linkLibrary(kernel, library))
        return error;
  settleMultiplyAdds(kernel);
  return Error::success();
}

} // namespace crosslane
