// Texture and surface objects, which are descriptors in device memory, and the references to them.
#include "api/cuda/Textures.h"

#include "api/cuda/Arrays.h"
#include "api/cuda/Immortal.h"
#include "api/cuda/Registry.h"
#include "runtime/Resident.h"

#include <cstring>
#include <map>

namespace crosslane::cuda {
namespace {

using Descriptor = __crosslane::__texture;

/// A texture reference, as the SDK lays it out.
struct Reference : cudaTextureDesc {
  cudaChannelFormatDesc format;
  int isNormalised;
};

struct Object {
  int ordinal;
  cudaResourceDesc resource;
  cudaTextureDesc sampling;
};

struct Binding {
  cudaTextureObject_t object = 0;
  /// Null for a surface.
  const Reference *settings = nullptr;
  Reference applied{};
};

struct Textures {
  std::recursive_mutex mutex;
  std::map<cudaTextureObject_t, Object> objects;
  ForEachDevice<std::map<const void *, Binding>> bindings;
  std::atomic<bool> hasBindings = false;
};

Textures &textures() { return immortal<Textures>(); }

std::unique_lock<std::recursive_mutex> lockTextures() {
  usableDevice();
  return std::unique_lock(textures().mutex);
}

Descriptor describe(const cudaChannelFormatDesc &format, const cudaPitchedPtr &texels,
                    size_t slices) {
  check(texels.xsize <= INT32_MAX && texels.ysize <= INT32_MAX);
  return {.__data = static_cast<char *>(texels.ptr),
          .__row_pitch = static_cast<long long>(texels.pitch),
          .__slice_pitch = static_cast<long long>(texels.pitch * texels.ysize),
          .__extent = {static_cast<int>(texels.xsize), static_cast<int>(texels.ysize),
                       static_cast<int>(slices)},
          .__channel_bytes = format.x / 8,
          .__channels = static_cast<int>(texelBytes(format)) * 8 / format.x,
          .__kind = format.f};
}

Descriptor describe(cudaArray_t handle) {
  const std::shared_ptr<Array> array = findArray(handle);
  return describe(array->format, array->texels(), array->slices());
}

/// Programs give a size that is too large, and by default any.
size_t bytesFrom(const void *start) {
  const std::optional<OwnedAllocation> allocation = findAllocation(start);
  check(allocation.has_value());
  return allocation->base + allocation->size - static_cast<const std::byte *>(start);
}

std::vector<Descriptor> describe(const cudaResourceDesc &resource) {
  const auto &[array, mipmap, linear, pitched] =
      std::tie(resource.res.array, resource.res.mipmap, resource.res.linear, resource.res.pitch2D);
  std::vector<Descriptor> levels;
  if (resource.resType == cudaResourceTypeArray) {
    levels.push_back(describe(array.array));
  } else if (resource.resType == cudaResourceTypeMipmappedArray) {
    for (cudaArray_t level : levelsOf(mipmap.mipmap))
      levels.push_back(describe(level));
  } else if (resource.resType == cudaResourceTypeLinear) {
    const size_t bytes = std::min(linear.sizeInBytes, bytesFrom(linear.devPtr));
    levels.push_back(
        describe(linear.desc, {linear.devPtr, 0, bytes / texelBytes(linear.desc), 1}, 1));
  } else {
    check(resource.resType == cudaResourceTypePitch2D && pitched.width != 0 && pitched.height != 0);
    check(spannedBytes({pitched.width * texelBytes(pitched.desc), pitched.height},
                       {pitched.pitchInBytes}) <= bytesFrom(pitched.devPtr));
    levels.push_back(describe(
        pitched.desc, {pitched.devPtr, pitched.pitchInBytes, pitched.width, pitched.height}, 1));
  }
  return levels;
}

void applySampling(Descriptor &level, const cudaTextureDesc &sampling, size_t levels) {
  if (sampling.sRGB != 0)
    refuseUnsupported("sRGB textures");
  const bool isInteger = level.__kind != cudaChannelFormatKindFloat;
  const bool readsFractions = isInteger && sampling.readMode == cudaReadModeNormalizedFloat;
  check(!readsFractions || level.__channel_bytes < 4, cudaErrorInvalidNormSetting);
  check(sampling.filterMode == cudaFilterModePoint || !isInteger || readsFractions,
        cudaErrorInvalidFilterSetting);
  const int valueBits =
      (8 * level.__channel_bytes) - (level.__kind == cudaChannelFormatKindSigned ? 1 : 0);
  level.__scale = readsFractions ? 1.0F / static_cast<float>((1 << valueBits) - 1) : 0;
  level.__is_normalised = sampling.normalizedCoords;
  level.__is_linear = sampling.filterMode;
  for (size_t axis = 0; axis < std::size(level.__addressing); ++axis) {
    const cudaTextureAddressMode mode = sampling.addressMode[axis];
    checkRange(mode, cudaAddressModeWrap, cudaAddressModeBorder);
    level.__addressing[axis] = sampling.normalizedCoords != 0 || mode == cudaAddressModeBorder
                                   ? mode
                                   : cudaAddressModeClamp;
  }
  std::memcpy(level.__border_bits, sampling.borderColor, sizeof level.__border_bits);
  const auto last = static_cast<float>(levels - 1);
  level.__blends_levels = sampling.mipmapFilterMode;
  level.__level_bias = sampling.mipmapLevelBias;
  level.__least_level = std::min(std::max(0.0F, sampling.minMipmapLevelClamp), last);
  level.__most_level = std::min(std::max(0.0F, sampling.maxMipmapLevelClamp), last);
}

Object &findObject(cudaTextureObject_t handle) {
  const auto found = textures().objects.find(handle);
  check(found != textures().objects.end());
  return found->second;
}

cudaTextureDesc samplingOf(const Reference *reference) {
  cudaTextureDesc sampling =
      reference ? static_cast<const cudaTextureDesc &>(*reference) : cudaTextureDesc();
  sampling.normalizedCoords = reference ? reference->isNormalised : 0;
  return sampling;
}

} // namespace

void onCreateTextureObject(cudaTextureObject_t *object, const cudaResourceDesc *resource,
                           const cudaTextureDesc *sampling, const cudaResourceViewDesc *view) {
  check(object != nullptr && sampling != nullptr);
  if (view != nullptr)
    refuseUnsupported("resource views");
  std::vector<Descriptor> levels = describe(required(resource));
  cudaTextureDesc applied = *sampling;
  if (resource->resType == cudaResourceTypeLinear)
    applied.filterMode = cudaFilterModePoint;
  for (Descriptor &level : levels)
    applySampling(level, applied, levels.size());

  Device &device = usableDevice();
  const size_t bytes = levels.size() * sizeof(Descriptor);
  void *address = device.allocate(MemoryKind::Device, bytes, runtimesOwn);
  // It must not wait for the program's kernels, nor be captured.
  transferNow(device, Copy{address, levels.data(), {bytes}});
  const auto lock = lockTextures();
  *object = reinterpret_cast<uintptr_t>(address);
  textures().objects[*object] = {currentOrdinal, *resource, *sampling};
}

void onDestroyTextureObject(cudaTextureObject_t object) {
  if (object == 0)
    return;
  const auto lock = lockTextures();
  findObject(object);
  onFree(reinterpret_cast<void *>(object));
  textures().objects.erase(object);
}

void onGetTextureObjectResourceDesc(cudaResourceDesc *resource, cudaTextureObject_t object) {
  const auto lock = lockTextures();
  required(resource) = findObject(object).resource;
}

void onGetTextureObjectTextureDesc(cudaTextureDesc *sampling, cudaTextureObject_t object) {
  const auto lock = lockTextures();
  required(sampling) = findObject(object).sampling;
}

void onCreateSurfaceObject(cudaSurfaceObject_t *object, const cudaResourceDesc *resource) {
  check(required(resource).resType == cudaResourceTypeArray);
  const cudaTextureDesc none{};
  onCreateTextureObject(object, resource, &none, nullptr);
}

void onDestroySurfaceObject(cudaSurfaceObject_t object) { onDestroyTextureObject(object); }

void onGetSurfaceObjectResourceDesc(cudaResourceDesc *resource, cudaSurfaceObject_t object) {
  onGetTextureObjectResourceDesc(resource, object);
}

void onCrosslaneBindReference(const void *reference, const cudaResourceDesc *resource,
                              const cudaTextureDesc *sampling) {
  const auto lock = lockTextures();
  check(findVariable(reference).has_value(), cudaErrorInvalidTexture);
  Binding binding{.settings = static_cast<const Reference *>(sampling)};
  if (resource != nullptr) {
    const cudaTextureDesc settings = samplingOf(binding.settings);
    onCreateTextureObject(&binding.object, resource, &settings, nullptr);
  }
  if (binding.settings != nullptr)
    binding.applied = *binding.settings;
  usableDevice().synchronize();
  onMemcpyToSymbol(reference, &binding.object, sizeof binding.object, 0, cudaMemcpyHostToDevice);
  onDestroyTextureObject(
      std::exchange(textures().bindings[currentOrdinal][reference], binding).object);
  textures().hasBindings = true;
}

void refreshReferences() {
  if (!textures().hasBindings)
    return;
  const auto lock = lockTextures();
  for (const auto &[reference, binding] : textures().bindings[currentOrdinal])
    // Its library may have been unloaded.
    if (binding.settings && findVariable(reference) &&
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): at worst, it is bound again.
        std::memcmp(binding.settings, &binding.applied, sizeof(Reference)) != 0) {
      const cudaResourceDesc resource = findObject(binding.object).resource;
      onCrosslaneBindReference(reference, &resource, binding.settings);
    }
}

void resetTextures() {
  const auto lock = lockTextures();
  textures().bindings[currentOrdinal].clear();
  std::erase_if(textures().objects,
                [](const auto &each) { return each.second.ordinal == currentOrdinal; });
}

} // namespace crosslane::cuda
