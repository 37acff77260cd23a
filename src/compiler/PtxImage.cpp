#include "compiler/PtxImage.h"

#include "compiler/Compiler.h"
#include "ir/Container.h"
#include "ir/ModuleImage.h"

namespace crosslane {

std::string ptxImageOf(std::string_view container) {
  const uint32_t capability = readContainer(container).signature.cudaArch / 10;
  return loadCompiler().buildPtx({{container}, capability}).text + containerAsComment(container);
}

} // namespace crosslane
