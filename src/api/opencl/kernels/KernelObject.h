#pragma once

#include "api/opencl/programs/Program.h"
#include "runtime/Arguments.h"

#include <memory>
#include <optional>

namespace crosslane::opencl {

class MemoryObject;

/// A kernel with the arguments that it had at one moment: all that a launch needs.
struct BoundKernel {
  /// It keeps its module alive.
  std::shared_ptr<Kernel> kernel;
  /// For Launch::arguments.
  std::vector<std::byte> arguments;
  size_t dynamicSharedBytes = 0;
  /// For their namesakes in Launch.
  std::vector<size_t> bufferBytes;
  uint64_t readOnlyBuffers = 0;
  uint64_t writeOnlyBuffers = 0;
  /// What the arguments point into. Hold them until the launch has ended.
  std::vector<Ref<Object>> memory;
};

/// As the specification allows, setting its arguments is not safe from two threads at once.
class KernelObject : public Handled<KernelObject, cl_kernel, CL_INVALID_KERNEL, ContextMember> {
public:
  /// Refuses with CL_INVALID_PROGRAM_EXECUTABLE or CL_INVALID_KERNEL_NAME.
  KernelObject(Program &program, std::string_view name);

  [[nodiscard]] Program &program() const { return *attachment.program; }
  [[nodiscard]] const KernelSignature &signature() const { return facts; }
  /// Refuses with CL_INVALID_ARG_INDEX.
  [[nodiscard]] const ArgumentSignature &parameter(cl_uint index) const;
  /// CL_KERNEL_WORK_GROUP_SIZE.
  [[nodiscard]] size_t maxGroupSize() const;
  /// Static, and for the local arguments that are set.
  [[nodiscard]] size_t localBytes() const;

  /// Loads the program's module if this is its first launch. Refuses with CL_INVALID_KERNEL_ARGS if
  /// an argument is not set or has been released, and with CL_OUT_OF_RESOURCES if the kernel needs
  /// more local memory than the device has.
  [[nodiscard]] BoundKernel bind() const;

  /// These take any valid index: Arguments.cpp has checked the rest.
  void setBytes(cl_uint index, const void *bytes);
  void setMemory(cl_uint index, MemoryObject &memory);
  void setLocal(cl_uint index, size_t bytes);
  [[nodiscard]] Ref<KernelObject> clone() const;

private:
  /// What is known of an argument beyond its packed bytes.
  struct Argument {
    bool isSet = false;
    size_t localBytes = 0;
    /// A kernel does not own its arguments, so the object may be gone by the launch.
    std::optional<WeakRef> memory;
  };

  /// While it lasts, the program cannot be built again.
  struct Attachment {
    explicit Attachment(Program &program);
    Attachment(const Attachment &) = delete;
    ~Attachment();

    Ref<Program> program;
    Binary &executable;
  };

  void bindArgument(size_t index, BoundKernel &bound) const;
  [[noreturn]] void refuseArgument(size_t index, const char *reason) const;

  Attachment attachment;
  const KernelSignature &facts;
  std::vector<std::byte> packed;
  std::vector<Argument> arguments;
};

} // namespace crosslane::opencl
