#include "api/metal/commands/Bindings.h"

#include "api/metal/base/DataTypes.h"
#include "api/metal/base/DeviceObject.h"
#include "runtime/Arguments.h"

#include <cstring>
#include <numeric>

namespace crosslane::metal {
namespace {

constexpr size_t shaderReadUsage = 1;
constexpr size_t shaderWriteUsage = 2;

/// What a kernel gets for an empty slot: one texel with no channels, so it always reads as 0.
void *blankImage() {
  Device &device = *DeviceObject::instance().runtime;
  static uint32_t zero = 0;
  static const auto &texel = *new Resident(device, &zero, sizeof zero);
  static const ImageDescriptor image{.data = static_cast<std::byte *>(texel.address()),
                                     .layout = {.bytes = sizeof zero}};
  static const auto &resident = *new Resident(device, image);
  return resident.address();
}

/// One argument of one kernel.
class Binder {
public:
  Binder(const KernelSignature &kernel, const ArgumentSignature &argument)
      : kernel(kernel), argument(argument) {}

  [[nodiscard]] BufferBinding buffer(const Bindings &bindings) const {
    const BufferBinding &bound = bindings.buffers.at(argument.binding);
    if (!bound.owner) {
      missing("buffer", "call setBuffer or setBytes with that index before the dispatch");
      return {};
    }
    const size_t needed = isOptional ? 0 : argument.elementBytes;
    if (bound.offset > bound.bytes || bound.bytes - bound.offset < needed)
      refuse("bind at least one whole element; lengths and offsets count bytes, and a vector of "
             "three takes the room of four",
             "{} needs {} bytes, but the {} at index {} has {} bytes and is bound at offset {}",
             name(), argument.elementBytes, bound.owner->called("buffer"), argument.binding,
             bound.bytes, bound.offset);
    if (!isOptional && bound.offset != 0 && bound.offset % alignment() != 0)
      refuse("an offset counts bytes, not elements",
             "{} is bound at offset {}, which is no multiple of {}", name(), bound.offset,
             alignment());
    return bound;
  }

  /// The address for what setBytes was given. A GPU takes a few constants along with the launch.
  [[nodiscard]] const void *carry(const void *start, size_t bytes, Dispatch &dispatch) const {
    constexpr size_t mostCarried = 512;
    Device &device = *DeviceObject::instance().runtime;
    const size_t index = &argument - kernel.arguments.data();
    if (device.traits().sharesHostMemory || bytes == 0 || isOptional)
      return start;
    if (!is("constant") || bytes > mostCarried || index >= std::numeric_limits<uint64_t>::digits)
      return dispatch.copies.emplace_back(device, start, bytes).address();
    dispatch.launch.hostConstants |= uint64_t{1} << index;
    return start;
  }

  [[nodiscard]] size_t threadgroupBytes(const Bindings &bindings) const {
    const std::optional<size_t> &bytes = bindings.threadgroupBytes.at(argument.binding);
    if (!bytes)
      missing("threadgroup memory",
              "call setThreadgroupMemoryLength with that index before the dispatch");
    return bytes.value_or(0);
  }

  [[nodiscard]] uint64_t texture(const Bindings &bindings) const {
    const Texture *bound = bindings.textures.at(argument.binding);
    if (!bound) {
      missing("texture", "call setTexture with that index before the dispatch");
      return reinterpret_cast<uintptr_t>(blankImage());
    }
    if (!isOptional) {
      checkType(*bound);
      checkAccess(*bound);
    }
    return bound->address();
  }

  [[nodiscard]] uint64_t sampler(const Bindings &bindings) const {
    const Sampler *bound = bindings.samplers.at(argument.binding);
    if (!bound)
      missing("sampler", "call setSamplerState with that index before the dispatch");
    return bound ? bound->bits : 0;
  }

private:
  [[nodiscard]] bool is(std::string_view qualifier) const {
    return hasQualifier(argument, qualifier);
  }

  [[nodiscard]] std::string name() const {
    return fmt::format("argument '{}' of '{}'", argument.name, kernel.name);
  }

  void missing(const char *noun, const char *hint) const {
    if (!isOptional)
      refuse(hint, "no {} is bound at index {} for {}", noun, argument.binding, name());
  }

  /// A vector counts as its scalar. The checker judges each access exactly.
  [[nodiscard]] size_t alignment() const {
    std::string_view type = argument.typeName;
    type.remove_prefix(type.starts_with("packed_") ? std::strlen("packed_") : 0);
    const DataType *scalar = findDataType(type.substr(0, type.find_first_of("234*&")));
    return scalar ? scalar->bytes : std::gcd(std::max(argument.elementBytes, 1U), 4U);
  }

  void checkAccess(const Texture &texture) const {
    if (is("write") && texture.image.layout.encoding == Encoding::Srgb)
      refuseUnsupported("writing to an sRGB texture in a kernel");
    const size_t needed = (is("read") ? shaderReadUsage : 0) | (is("write") ? shaderWriteUsage : 0);
    if (const size_t usage = texture.settings.usage; usage != 0 && (needed & ~usage) != 0)
      report({fmt::format("the usage of the {} does not allow the access of {}",
                          texture.called("texture"), name()),
              "add ShaderRead or ShaderWrite to the descriptor's usage", /*isTolerated=*/true});
  }

  void checkType(const Texture &texture) const {
    const std::string_view type = argument.typeName;
    const size_t bracket = type.find('<');
    if (!type.substr(0, bracket).ends_with(texture.shape()))
      refuse("set the descriptor's texture type to match the kernel's",
             "{} is a {}, but is given a texture{}", name(), type, texture.shape());
    const std::string_view element = type.substr(bracket + 1);
    const bool takesFloats = element.starts_with("float") || element.starts_with("half");
    if (takesFloats == (texture.image.layout.encoding == Encoding::Integer))
      refuse("Uint and Sint formats go with integers, and the others with float or half",
             "{} is a {}, which the pixel format of its {} does not suit", name(), type,
             texture.called("texture"));
  }

  const KernelSignature &kernel;
  const ArgumentSignature &argument;
  /// The kernel does not need it. It still gets what is bound, which may be left from another's.
  const bool isOptional = is("unused");
};

} // namespace

Dispatch Bindings::bind(Kernel &kernel) const {
  const KernelSignature &signature = kernel.signature();
  Dispatch dispatch{.kernel = &kernel};
  dispatch.arguments.resize(signature.argumentBytes);
  // As Metal counts it, without the padding that the runtime wants.
  size_t requestedBytes = 0;
  for (const ArgumentSignature &argument : signature.arguments) {
    const Binder binder(signature, argument);
    size_t &reach = dispatch.bufferBytes.emplace_back();
    uint64_t value = 0;
    if (argument.kind == ArgumentKind::Buffer) {
      const BufferBinding bound = binder.buffer(*this);
      const void *start = bound.data + bound.offset;
      reach = bound.bytes - bound.offset;
      value = reinterpret_cast<uintptr_t>(bound.isInline ? binder.carry(start, reach, dispatch)
                                                         : start);
    } else if (argument.kind == ArgumentKind::LocalPointer) {
      reach = binder.threadgroupBytes(*this);
      value = appendLocalMemory(dispatch.launch.dynamicSharedBytes, reach);
      requestedBytes += reach;
    } else if (argument.kind == ArgumentKind::Image) {
      value = binder.texture(*this);
    } else {
      value = binder.sampler(*this);
    }
    std::memcpy(&dispatch.arguments[argument.offset], &value, sizeof value);
  }
  if (signature.staticSharedBytes + requestedBytes > maxThreadgroupBytes)
    refuse("use smaller tiles; the limit is the device's maxThreadgroupMemoryLength",
           "'{}' needs {} bytes of threadgroup memory, {} declared and {} set, and the limit is {}",
           signature.name, signature.staticSharedBytes + requestedBytes,
           signature.staticSharedBytes, requestedBytes, maxThreadgroupBytes);
  return dispatch;
}

} // namespace crosslane::metal
