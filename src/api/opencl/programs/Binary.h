#pragma once

#include "api/opencl/base/Api.h"
#include "runtime/Device.h"

#include <mutex>

namespace crosslane::opencl {

/// A container of OpenCL code: a compiled object, a library or an executable.
class Binary {
public:
  /// Throws ContainerError, also for a container of another language.
  explicit Binary(std::string_view bytes);

  [[nodiscard]] const std::string &bytes() const { return container; }
  [[nodiscard]] const UnitSignature &signature() const { return unit; }
  [[nodiscard]] cl_program_binary_type type() const;

  /// A kernel of an executable, which keeps its module alive. The first call loads the module, and
  /// so gives the program's variables their first values.
  std::shared_ptr<Kernel> loadKernel(Device &device, std::string_view name);

private:
  UnitSignature unit;
  std::string container;
  std::mutex mutex;
  std::shared_ptr<Module> module;
};

} // namespace crosslane::opencl
