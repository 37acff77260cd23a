#include "device/cpu/running/Grid.h"

#include "runtime/Error.h"

namespace crosslane::cpu {
namespace {

void *requiredSymbol(const Image &image, const char *name) {
  void *address = image.find(name);
  if (!address)
    throw Error(Fault::InvalidImage, std::string("the kernel's object lacks ") + name);
  return address;
}

} // namespace

KernelCode::KernelCode(std::string object, const Image::Resolver &resolve)
    : image(std::move(object), resolve),
      entry(reinterpret_cast<abi::BlockEntry>(requiredSymbol(image, abi::entrySymbol))),
      descriptor(
          *static_cast<abi::KernelDescriptor *>(requiredSymbol(image, abi::descriptorSymbol))) {
  if (const void *text = image.find(watch::tableSymbol)) {
    sites = std::make_shared<watch::Table>(watch::tableFromText(static_cast<const char *>(text)));
    variables = static_cast<const void *const *>(requiredSymbol(image, watch::variablesSymbol));
  }
}

} // namespace crosslane::cpu
