#include "api/mncl/Buffer.h"
#include "api/mncl/Program.h"
#include "api/mncl/Refusal.h"
#include "api/opencl/base/Info.h"
#include "api/opencl/commands/Enqueue.h"
#include "device/mncore/vsm/Program.h"

#include <cstring>
#include <fmt/core.h>

using namespace crosslane;
using namespace crosslane::mncl;
using namespace crosslane::opencl;

namespace {

/// Of a kernel of VSM text.
constexpr size_t mostArguments = 4096;

class Entry : public Handled<Entry, cl_kernel, CL_INVALID_KERNEL, ContextMember> {
public:
  Entry(Program &program, std::string name)
      : Handled(program.context()), program(program), name(std::move(name)),
        arguments(program.entry ? program.entry->arguments.size() : program.code->arguments) {}

  void set(cl_uint index, size_t size, const void *value) {
    opencl::check(index < (program->entry ? arguments.size() : mostArguments),
                  CL_INVALID_ARG_INDEX);
    const ArgumentSignature *declared =
        program->entry ? &program->entry->arguments[index] : nullptr;
    if (declared && size != declared->size)
      context().refuse(CL_INVALID_ARG_SIZE, fmt::format("'{}' has {} bytes, not {}", declared->name,
                                                        declared->size, size));
    Given given{.isSet = true};
    opencl::check(size <= sizeof given.scalar, CL_INVALID_ARG_SIZE);
    opencl::check(value || (declared && declared->kind == ArgumentKind::Buffer),
                  CL_INVALID_ARG_VALUE);
    if (value)
      std::memcpy(&given.scalar, value, size);
    auto *const handle = reinterpret_cast<cl_mem>(given.scalar);
    if (declared ? declared->kind == ArgumentKind::Buffer && handle
                 : Buffer::find(handle) != nullptr) {
      Buffer::from(handle).checkContext(context());
      given.buffer.emplace(Buffer::from(handle));
    }
    arguments.resize(std::max<size_t>(arguments.size(), index + 1));
    arguments[index] = given;
  }

  void launch(QueueObject &queue, const Request &request) const {
    checkContext(queue.context());
    mncore::Launch launch{.kernel = name};
    std::vector<Ref<Object>> retained;
    for (const Given &given : arguments) {
      const Ref<Object> buffer = given.buffer ? given.buffer->lock() : nullptr;
      if (!given.isSet || (given.buffer && !buffer))
        refuseAloud(context(), CL_INVALID_KERNEL_ARGS,
                    fmt::format("argument {} of the kernel '{}' {}", launch.arguments.size(), name,
                                given.isSet ? "is a buffer that has been released" : "is not set"));
      launch.arguments.push_back({.scalar = given.scalar});
      if (buffer) {
        launch.arguments.back().buffer = static_cast<Buffer &>(*buffer).placement.extent();
        retained.push_back(buffer);
      }
    }
    enqueue(
        queue, request, [code = program->code, launch] { mncore::runOnBoard(*code, launch); },
        std::move(retained));
  }

  [[nodiscard]] cl_uint argumentCount() const { return arguments.size(); }

  const Ref<Program> program;
  const std::string name;

private:
  struct Given {
    bool isSet = false;
    uint64_t scalar = 0;
    /// A kernel keeps no buffer alive.
    std::optional<WeakRef> buffer;
  };

  std::vector<Given> arguments;
};

constexpr InfoRow<Entry> kernelInfo[] = {
    row<std::string, &Entry::name>(CL_KERNEL_FUNCTION_NAME),
    row<cl_uint, &Entry::argumentCount>(CL_KERNEL_NUM_ARGS),
    row<cl_uint, &Entry::referenceCount>(CL_KERNEL_REFERENCE_COUNT),
    row<cl_context, &Entry::contextHandle>(CL_KERNEL_CONTEXT),
    row<cl_program>(CL_KERNEL_PROGRAM, [](auto &self) { return self.program->handle(); }),
};

} // namespace

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *code) {
  return boundary(code, [&] {
    Program &owner = Program::from(program);
    opencl::check(name != nullptr);
    if (owner.entry && owner.entry->name != name)
      refuseAloud(owner.context(), CL_INVALID_KERNEL_NAME,
                  fmt::format("the binary has no kernel '{}'; it was compiled for the entry '{}'",
                              name, owner.entry->name));
    return publish(make<Entry>(owner, name));
  });
}

cl_int clRetainKernel(cl_kernel kernel) { return retainHandle<Entry>(kernel); }
cl_int clReleaseKernel(cl_kernel kernel) { return releaseHandle<Entry>(kernel); }

cl_int clGetKernelInfo(cl_kernel kernel, cl_kernel_info name, size_t size, void *value,
                       size_t *sizeOut) {
  return boundary([&] { answer(kernelInfo, Entry::from(kernel), name, {size, value, sizeOut}); });
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
  return boundary([&] { Entry::from(kernel).set(index, size, value); });
}

cl_int clEnqueueTask(cl_command_queue queue, cl_kernel kernel, cl_uint waitCount,
                     const cl_event *waitList, cl_event *event) {
  return boundary([&] {
    QueueObject &stream = QueueObject::from(queue);
    Entry::from(kernel).launch(stream, {CL_COMMAND_TASK, waitCount, waitList, event});
  });
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t * /*offsets*/, const size_t *globalSizes,
                              const size_t * /*localSizes*/, cl_uint waitCount,
                              const cl_event *waitList, cl_event *event) {
  return boundary([&] {
    QueueObject &stream = QueueObject::from(queue);
    const Entry &entry = Entry::from(kernel);
    opencl::check(dimensions >= 1 && dimensions <= 3, CL_INVALID_WORK_DIMENSION);
    if (!globalSizes || std::count(globalSizes, globalSizes + dimensions, 1) != dimensions)
      refuseAloud(stream.context(), CL_INVALID_GLOBAL_WORK_SIZE,
                  "an MNCL kernel describes the whole board and runs once; use clEnqueueTask");
    entry.launch(stream, {CL_COMMAND_NDRANGE_KERNEL, waitCount, waitList, event});
  });
}
