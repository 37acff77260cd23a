// OpenCL's own steps from Clang's IR to kernel IR. OpenClSource.cpp and OpenClLink.cpp order them.
#pragma once

#include "frontend/Clang.h"
#include "frontend/device/DeviceUnit.h"
#include "frontend/opencl/BuildOptions.h"

namespace crosslane {

struct OpenClUnit final : DeviceUnit {
  OpenClUnit(GeneratedUnit &generated, const BuildOptions &options, UnitSignature modes)
      : DeviceUnit(generated.module(), std::move(modes)), generated(generated), options(options) {}

  GeneratedUnit &generated;
  const BuildOptions &options;
};

/// Clang puts a kernel's body in a function with this before its name, for other kernels to call.
constexpr llvm::StringLiteral kernelBodyPrefix = "__clang_ocl_kern_imp_";

/// Makes a kernel of each function that the source declares one, and lists it in the signature.
/// The function itself stays only if a call may need it.
void makeEntryPoints(OpenClUnit &unit);

/// Makes initialisers of the functions that construct C++'s program-scope variables.
void listInitialisers(DeviceUnit &unit);

/// Lets a C99 `inline` function serve as its own definition, and erases what neither a kernel nor
/// another unit can reach. A program's variables all stay, since the API reports their size.
void keepWhatRuns(DeviceUnit &unit);

/// Turns `printf` into the operation, and a vector in its format into the components.
///
///   before:  printf("%v2hlf %d", v, n)
///   after:   printf("%f,%f %d", {v.x, v.y, n}), 0
///
/// A known format also decides each argument's width. If it asks for what the call does not give,
/// that conversion is printed as it stands and the result is -1.
void lowerPrintf(DeviceUnit &unit);

/// Makes an assignment to some components of a vector write only those, so that work-items may
/// each own one.
///
///   before:  store(insertelement(load(p), x, 1), p)
///   after:   store(x, p + 1)
void narrowVectorStores(DeviceUnit &unit);

/// Reports each function and variable that a whole program uses and does not define.
void rejectUndefinedSymbols(DeviceUnit &unit);

/// Fills in what the signature says of memory: the variables, and what each kernel reaches.
void describeResources(DeviceUnit &unit);

/// The name of a symbol as the source has it.
std::string sourceNameOf(const llvm::GlobalValue &symbol);

} // namespace crosslane
