// OpenCL's own steps from Clang's IR to kernel IR. OpenClSource.cpp and OpenClLink.cpp order them.
#pragma once

#include "frontend/Clang.h"
#include "frontend/device/Passes.h"
#include "frontend/opencl/BuildOptions.h"

namespace crosslane {

struct OpenClUnit final : DeviceUnit {
  OpenClUnit(GeneratedUnit &generated, const BuildOptions &options, UnitSignature modes)
      : DeviceUnit(generated.module(), std::move(modes)), generated(generated), options(options) {}

  GeneratedUnit &generated;
  const BuildOptions &options;
};

/// Makes a kernel of each function that the source declares one, and lists it in the signature.
/// The function itself stays only if a call may need it.
void makeEntryPoints(OpenClUnit &unit);

/// Makes initialisers of the functions that construct C++'s program-scope variables.
void listInitialisers(DeviceUnit &unit);

/// Lets a C99 `inline` function serve as its own definition, and erases what neither a kernel nor
/// another unit can reach. A program's variables all stay, since the API reports their size.
void keepWhatRuns(DeviceUnit &unit);

/// Makes an assignment to some components of a vector write only those, so that work-items may
/// each own one.
///
///   before:  store(insertelement(load(p), x, 1), p)
///   after:   store(x, p + 1)
void narrowVectorStores(DeviceUnit &unit);

} // namespace crosslane
