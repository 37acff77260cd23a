#include "api/opencl/commands/QueueObject.h"

#include "api/opencl/base/Info.h"
#include "api/opencl/base/Properties.h"
#include "api/opencl/platform/Limits.h"
#include "runtime/CommandGraph.h"

namespace crosslane::opencl {
namespace {

constexpr InfoRow<QueueObject> queueInfo[] = {
    row<cl_context, &QueueObject::contextHandle>(CL_QUEUE_CONTEXT),
    row<cl_device_id>(CL_QUEUE_DEVICE, [](auto &self) { return self.context().device().handle(); }),
    row<cl_uint, &QueueObject::referenceCount>(CL_QUEUE_REFERENCE_COUNT),
    row<cl_command_queue_properties, &QueueObject::flags>(CL_QUEUE_PROPERTIES),
    row<std::vector<cl_queue_properties>, &QueueObject::properties>(CL_QUEUE_PROPERTIES_ARRAY),
    fixed<cl_command_queue, nullptr>(CL_QUEUE_DEVICE_DEFAULT),
    // Only a queue on the device has a size.
    row<cl_uint>(CL_QUEUE_SIZE, [](auto &) -> cl_uint { refuse(CL_INVALID_COMMAND_QUEUE); }),
};

Context &contextWith(cl_context context, cl_device_id device) {
  Context &owner = Context::from(context);
  check(DeviceObject::find(device) == &owner.device(), CL_INVALID_DEVICE);
  return owner;
}

void checkHostFlags(cl_command_queue_properties flags) {
  check((flags & ~limits::queueProperties) == 0);
}

/// Tells a well-formed request for a queue on the device from a malformed one.
void checkFlags(const Context &context, cl_command_queue_properties flags, bool hasSize) {
  if ((flags & CL_QUEUE_ON_DEVICE) == 0) {
    check(!hasSize);
    return checkHostFlags(flags);
  }
  checkHostFlags(flags & ~(CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT));
  check((flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0);
  context.refuse(CL_INVALID_QUEUE_PROPERTIES, "queues on the device are not supported");
}

Ref<QueueObject> createQueue(Context &context, const cl_queue_properties *list) {
  cl_command_queue_properties flags = 0;
  bool hasSize = false;
  std::vector properties = readProperties(list, CL_INVALID_VALUE, [&](auto name, auto value) {
    check(name == CL_QUEUE_PROPERTIES || name == CL_QUEUE_SIZE);
    if (name == CL_QUEUE_SIZE)
      hasSize = true;
    else
      flags = value;
  });
  checkFlags(context, flags, hasSize);
  return make<QueueObject>(context, flags, std::move(properties));
}

} // namespace

CommandGraph &commandGraph() {
  // Never destroyed: programs call us from their static destructors.
  static auto *const graph = new CommandGraph(DeviceObject::instance().runtime().executor());
  return *graph;
}

QueueObject::QueueObject(Context &context, cl_command_queue_properties flags,
                         std::vector<cl_queue_properties> properties)
    : Handled(context), flags(flags), given(std::move(properties)),
      commands(std::make_shared<CommandStream>()) {}

} // namespace crosslane::opencl

using namespace crosslane::opencl;

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties flags, cl_int *code) {
  return boundary(code, [&] {
    Context &owner = contextWith(context, device);
    checkHostFlags(flags);
    return publish(make<QueueObject>(owner, flags, std::vector<cl_queue_properties>()));
  });
}

cl_command_queue clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                    const cl_queue_properties *properties,
                                                    cl_int *code) {
  return boundary(code,
                  [&] { return publish(createQueue(contextWith(context, device), properties)); });
}

cl_int clRetainCommandQueue(cl_command_queue queue) { return retainHandle<QueueObject>(queue); }
cl_int clReleaseCommandQueue(cl_command_queue queue) { return releaseHandle<QueueObject>(queue); }

cl_int clGetCommandQueueInfo(cl_command_queue queue, cl_command_queue_info name, size_t size,
                             void *value, size_t *sizeOut) {
  return boundary(
      [&] { answer(queueInfo, QueueObject::from(queue), name, {size, value, sizeOut}); });
}

cl_int clSetCommandQueueProperty(cl_command_queue queue, cl_command_queue_properties flags,
                                 cl_bool enable, cl_command_queue_properties *oldFlags) {
  return boundary([&] {
    auto &current = QueueObject::from(queue).flags;
    checkHostFlags(flags);
    setIfWanted(oldFlags, enable ? current.fetch_or(flags) : current.fetch_and(~flags));
  });
}

/// Every command goes to the device as soon as it can, so none is left to send.
cl_int clFlush(cl_command_queue queue) {
  return boundary([&] { QueueObject::from(queue); });
}

cl_int clFinish(cl_command_queue queue) {
  return boundary([&] {
    // A callback may release the queue meanwhile.
    const std::shared_ptr stream = QueueObject::from(queue).stream();
    commandGraph().finish(*stream);
  });
}
