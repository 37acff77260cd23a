// Stands first in a loader's list in our platform's place. ocl-icd opens every vendor before it
// asks any for a platform, so ours is then mapped last, and does not bring in the system's
// libstdc++ ahead of a vendor that needs its own newer one, as Intel's does.
#include "icd/Vendors.h"

#include <cstdio>
#include <dlfcn.h>

extern "C" void *clGetExtensionFunctionAddress(const char *name) {
  static const auto find = [] {
    void *library = dlopen(crosslane::icd::platformLibrary().c_str(), RTLD_LAZY);
    if (library == nullptr)
      std::fprintf(stderr, "crosslane: %s\n", dlerror());
    return reinterpret_cast<void *(*)(const char *)>(
        library ? dlsym(library, "clGetExtensionFunctionAddress") : nullptr);
  }();
  return find ? find(name) : nullptr;
}
