#include "api/opencl/platform/Platform.h"

#include "api/opencl/base/Info.h"
#include "api/opencl/platform/Features.h"

namespace crosslane::opencl {
namespace {

constexpr InfoRow<Platform> platformInfo[] = {
    row<const char *>(CL_PLATFORM_NAME, [](auto &) { return Platform::name; }),
    row<const char *>(CL_PLATFORM_VENDOR, [](auto &) { return Platform::name; }),
    row<const char *>(CL_PLATFORM_PROFILE, [](auto &) { return Platform::profile; }),
    row<const char *>(CL_PLATFORM_VERSION, [](auto &) { return Platform::version; }),
    fixed<cl_version, Platform::numericVersion>(CL_PLATFORM_NUMERIC_VERSION),
    row<std::string>(CL_PLATFORM_EXTENSIONS, [](auto &) { return extensionNames(); }),
    row<NameVersions>(CL_PLATFORM_EXTENSIONS_WITH_VERSION,
                      [](auto &) { return extensionVersions(); }),
    fixed<cl_ulong, 1>(CL_PLATFORM_HOST_TIMER_RESOLUTION),
    row<const char *>(CL_PLATFORM_ICD_SUFFIX_KHR, [](auto &) { return "CROSSLANE"; }),
};

} // namespace

Platform &Platform::instance() {
  static Platform &only = *new Platform;
  return only;
}

} // namespace crosslane::opencl

using namespace crosslane::opencl;

cl_int clIcdGetPlatformIDsKHR(cl_uint capacity, cl_platform_id *platforms, cl_uint *count) {
  return boundary([&] {
    check(platforms ? capacity > 0 : count != nullptr);
    setIfWanted(platforms, Platform::instance().handle());
    setIfWanted(count, 1);
  });
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t size, void *value,
                         size_t *sizeOut) {
  return boundary(
      [&] { answer(platformInfo, Platform::from(platform), name, {size, value, sizeOut}); });
}

// These two are hints. The compiler stays mapped, as LLVM cannot be loaded twice.
cl_int clUnloadCompiler() { return CL_SUCCESS; }

cl_int clUnloadPlatformCompiler(cl_platform_id platform) {
  return boundary([&] { Platform::from(platform); });
}
