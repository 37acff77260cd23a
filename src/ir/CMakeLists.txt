# Signatures and containers need no LLVM, so that the runtime can read them.
add_library(crosslane_container STATIC Container.cpp DeviceLaunches.cpp MnclBinary.cpp ModuleImage.cpp
            SignatureJson.cpp)
target_link_libraries(crosslane_container PUBLIC crosslane_support PRIVATE nlohmann_json::nlohmann_json)

file(GLOB ptx_sources CONFIGURE_DEPENDS ptx/*.cpp)
add_library(crosslane_ir STATIC DebugVariables.cpp LibraryIntrinsics.cpp NaturalLoops.cpp
            Operations.cpp RunPasses.cpp Verifier.cpp ${ptx_sources})
target_link_libraries(crosslane_ir PUBLIC crosslane_container llvm_headers)
# Parsing these is most of what a pass costs to compile. The other users of LLVM reuse the result.
target_precompile_headers(crosslane_ir PRIVATE <llvm/Analysis/LoopInfo.h>
  <llvm/Analysis/ValueTracking.h> <llvm/IR/DebugInfoMetadata.h> <llvm/IR/IRBuilder.h>
  <llvm/IR/InstIterator.h> <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h> <llvm/IR/PassManager.h>
  <llvm/Support/Error.h> <llvm/Transforms/Utils/BasicBlockUtils.h>)
