#pragma once

#include "compiler/MetalJobs.h"
#include "frontend/device/DeviceUnit.h"

#include <llvm/ADT/MapVector.h>

namespace crosslane {

/// The function that sets each constant which is derived from function constants.
using DerivedConstants = llvm::MapVector<llvm::GlobalVariable *, llvm::Function *>;

/// Takes derivedConstantsSymbol out of the module.
DerivedConstants takeDerivedConstants(llvm::Module &module);

/// Gives the function constants their values, or zeros, and works out the derived ones. Returns the
/// names of those that have no value, although the code never asks whether they do.
std::vector<std::string> setFunctionConstants(DeviceUnit &unit, const DerivedConstants &derived,
                                              const std::map<uint32_t, std::string> &values);

} // namespace crosslane
