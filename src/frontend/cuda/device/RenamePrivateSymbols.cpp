#include "frontend/cuda/device/Passes.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/xxhash.h>

using namespace llvm;

namespace crosslane {
namespace {

/// One file may be built into a program twice, with different macros.
std::string unitSuffix(const SourceJob &job) {
  SmallString<128> identity(job.path);
  std::ignore = sys::fs::make_absolute(identity);
  for (const std::string &flag : job.flags)
    identity.append({StringRef("\0", 1), flag});
  return ".unit." + utohexstr(xxh3_64bits(identity), /*LowerCase=*/true);
}

void publish(CudaUnit &unit, std::string &name, StringRef suffix) {
  GlobalValue &symbol = *unit.module.getNamedValue(name);
  // Clang gives a `static` symbol external linkage if the host refers to it.
  const bool isPrivate = symbol.hasLocalLinkage() || unit.declarationOf(symbol).privateToUnit;
  if (isPrivate) {
    symbol.setName(name + suffix);
    symbol.setLinkage(GlobalValue::ExternalLinkage);
  } else if (symbol.hasLinkOnceLinkage()) {
    // The linker would drop it from a unit whose own code does not use it.
    symbol.setLinkage(GlobalValue::WeakODRLinkage);
  }
  const std::string original = std::exchange(name, symbol.getName().str());
  unit.symbols[original] = {name, unit.job.relocatable && !isPrivate};
}

} // namespace

void renamePrivateSymbols(CudaUnit &unit) {
  const std::string suffix = unit.job.relocatable ? unitSuffix(unit.job) : "";
  for (KernelSignature &kernel : unit.signature.kernels)
    publish(unit, kernel.name, suffix);
  for (GlobalSignature &global : unit.signature.globals)
    publish(unit, global.name, suffix);
}

} // namespace crosslane
