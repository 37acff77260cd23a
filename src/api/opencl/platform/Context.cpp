#include "api/opencl/platform/Context.h"

#include "api/opencl/base/Info.h"
#include "api/opencl/base/Properties.h"
#include "api/opencl/platform/DeviceType.h"
#include "api/opencl/platform/Platform.h"

namespace crosslane::opencl {
namespace {

using Properties = std::vector<cl_context_properties>;

void checkProperty(cl_context_properties name, cl_context_properties value) {
  if (name == CL_CONTEXT_PLATFORM)
    Platform::from(reinterpret_cast<cl_platform_id>(value));
  else
    check(name == CL_CONTEXT_INTEROP_USER_SYNC && (value == CL_TRUE || value == CL_FALSE),
          CL_INVALID_PROPERTY);
}

Properties checkedProperties(const cl_context_properties *list) {
  return readProperties(list, CL_INVALID_PROPERTY, checkProperty);
}

constexpr InfoRow<Context> contextInfo[] = {
    row<cl_uint, &Context::referenceCount>(CL_CONTEXT_REFERENCE_COUNT),
    fixed<cl_uint, 1>(CL_CONTEXT_NUM_DEVICES),
    row<cl_device_id>(CL_CONTEXT_DEVICES, [](auto &self) { return self.device().handle(); }),
    row<Properties, &Context::properties>(CL_CONTEXT_PROPERTIES),
};

} // namespace

void Context::notify(const std::string &message) const {
  if (listener)
    listener(message.c_str(), nullptr, 0, listenerData);
}

void Context::refuse(cl_int code, const std::string &message) const {
  notify(message);
  throw Refusal(code, message);
}

} // namespace crosslane::opencl

using namespace crosslane::opencl;

cl_context clCreateContext(const cl_context_properties *properties, cl_uint deviceCount,
                           const cl_device_id *devices, Context::Listener listener,
                           void *listenerData, cl_int *code) {
  return boundary(code, [&] {
    Properties given = checkedProperties(properties);
    check(devices && deviceCount > 0 && (listener || !listenerData));
    for (cl_device_id device : std::span(devices, deviceCount))
      DeviceObject::from(device);
    return publish(
        make<Context>(DeviceObject::instance(), std::move(given), listener, listenerData));
  });
}

cl_context clCreateContextFromType(const cl_context_properties *properties, cl_device_type type,
                                   Context::Listener listener, void *listenerData, cl_int *code) {
  return boundary(code, [&] {
    Properties given = checkedProperties(properties);
    check(listener || !listenerData);
    requireDeviceOfType(type, DeviceRequest::Fetch);
    return publish(
        make<Context>(DeviceObject::instance(), std::move(given), listener, listenerData));
  });
}

cl_int clRetainContext(cl_context context) { return retainHandle<Context>(context); }

cl_int clReleaseContext(cl_context context) { return releaseHandle<Context>(context); }

cl_int clGetContextInfo(cl_context context, cl_context_info name, size_t size, void *value,
                        size_t *sizeOut) {
  return boundary(
      [&] { answer(contextInfo, Context::from(context), name, {size, value, sizeOut}); });
}

cl_int clSetContextDestructorCallback(cl_context context,
                                      void(CL_CALLBACK *callback)(cl_context, void *), void *data) {
  return boundary([&] {
    Context &object = Context::from(context);
    check(callback != nullptr);
    object.addDestructorCallback([=] { callback(context, data); });
  });
}
