#pragma once

#include "frontend/Clang.h"
#include "frontend/cuda/CudaArguments.h"

#include <optional>

namespace crosslane {

/// A kernel or a variable of the signature.
struct DeviceSymbol {
  std::string storedName;
  /// Whether other relocatable units may refer to it.
  bool sharedBetweenUnits = false;
};

struct DeviceCode {
  std::string container;
  /// By the name that Clang gave, which is also the one in the host's registration code.
  std::map<std::string, DeviceSymbol, std::less<>> symbols;
  /// Of a relocatable unit: the device symbols that it offers to other units, and needs of them.
  std::vector<std::string> exports;
  std::vector<std::string> imports;
  std::vector<std::string> loweredNames;
};

/// Turns the device pass's module into kernel IR. Nothing if it reported a problem.
std::optional<DeviceCode> buildDeviceCode(GeneratedUnit &generated, const SourceJob &job,
                                          Vendors vendors);

} // namespace crosslane
