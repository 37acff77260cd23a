#include "api/opencl/programs/Binary.h"

#include "ir/Container.h"

namespace crosslane::opencl {

Binary::Binary(std::string_view bytes)
    : unit(readContainer(bytes).signature), container(containerAt(bytes.data())) {
  if (unit.dialect != "opencl")
    throw ContainerError("the kernel container holds " + unit.dialect + " code, not OpenCL");
  // Programs that read a binary as they read a source add a terminator.
  if (bytes.find_first_not_of('\0', container.size()) != std::string_view::npos)
    throw ContainerError("the kernel container is damaged: other bytes follow it");
}

cl_program_binary_type Binary::type() const {
  if (!unit.relocatable)
    return CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
  return unit.library ? CL_PROGRAM_BINARY_TYPE_LIBRARY : CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
}

std::shared_ptr<Kernel> Binary::loadKernel(Device &device, std::string_view name) {
  const std::scoped_lock lock(mutex);
  if (!module)
    module = device.loadModule({container});
  return {module, &module->kernel(name)};
}

} // namespace crosslane::opencl
