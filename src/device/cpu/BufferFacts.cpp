#include "device/cpu/BufferFacts.h"

#include "device/cpu/DeviceState.h"
#include "sampling/Image.h"

#include <algorithm>
#include <cstring>

namespace crosslane::cpu {
namespace {

constexpr uint32_t vectorAlignment = 16;
constexpr size_t mostSeparateBuffers = 64;
/// A thread is taken to use no more than this of a buffer.
constexpr double bytesPerThread = 64;

struct Reach {
  size_t argument;
  uintptr_t begin;
  uintptr_t end;
};

const void *pointerAt(const Launch &launch, const ArgumentSignature &argument) {
  const void *pointer = nullptr;
  std::memcpy(static_cast<void *>(&pointer), &launch.arguments[argument.offset], sizeof pointer);
  return pointer;
}

std::span<const std::byte> memoryOf(DeviceState &device, const Launch &launch, size_t argument,
                                    const void *pointer) {
  if (!launch.bufferBytes.empty() && launch.bufferBytes[argument] != 0)
    return {static_cast<const std::byte *>(pointer), launch.bufferBytes[argument]};
  const Allocation allocation = device.memory.find(pointer).value_or(Allocation{});
  // A registered range may be a small part of the program's own array.
  if (allocation.kind == MemoryKind::Registered)
    return {};
  return {allocation.base, allocation.size};
}

uint64_t findSeparate(std::span<const Reach> reaches) {
  uint64_t separate = 0;
  for (const Reach &reach : reaches) {
    const auto overlaps = [&](const Reach &other) {
      return &other != &reach && other.begin < reach.end && reach.begin < other.end;
    };
    if (reach.end - reach.begin <= INT32_MAX && std::ranges::none_of(reaches, overlaps))
      separate |= uint64_t{1} << reach.argument;
  }
  return separate;
}

bool exceedsCache(std::span<const Reach> reaches, const Launch &launch, size_t cacheBytes) {
  const double most = bytesPerThread * static_cast<double>(launch.blocks()) * launch.block[0] *
                      launch.block[1] * launch.block[2];
  double used = 0;
  for (const Reach &reach : reaches)
    used += std::min(most, static_cast<double>(reach.end - reach.begin));
  return cacheBytes != 0 && used > static_cast<double>(cacheBytes);
}

/// With these numbers as constants, one format's decoder is all that is left of the image library.
KnownBytes layoutOfImage(size_t argument, const void *descriptor) {
  const TexelLayout &layout = static_cast<const ImageDescriptor *>(descriptor)->layout;
  return {static_cast<uint32_t>(argument), offsetof(ImageDescriptor, layout),
          std::string(reinterpret_cast<const char *>(&layout), sizeof layout)};
}

} // namespace

BufferFacts examineBuffers(DeviceState &device, const KernelSignature &kernel,
                           const Launch &launch) {
  BufferFacts facts{.argumentAlignment = vectorAlignment};
  std::array<Reach, mostSeparateBuffers> reaches;
  size_t count = 0;
  for (size_t index = 0; index < kernel.arguments.size(); ++index) {
    if (kernel.arguments[index].kind == ArgumentKind::Image)
      facts.knownBytes.push_back(layoutOfImage(index, pointerAt(launch, kernel.arguments[index])));
    if (kernel.arguments[index].kind != ArgumentKind::Buffer)
      continue;
    const void *pointer = pointerAt(launch, kernel.arguments[index]);
    if (reinterpret_cast<uintptr_t>(pointer) % vectorAlignment != 0)
      facts.argumentAlignment = 1;
    const std::span memory = memoryOf(device, launch, index, pointer);
    const auto begin = reinterpret_cast<uintptr_t>(memory.data());
    if (index < reaches.size() && !memory.empty())
      reaches[count++] = {index, begin, begin + memory.size()};
  }
  const std::span known(reaches.data(), count);
  facts.separateBuffers = findSeparate(known);
  facts.exceedsCache = exceedsCache(known, launch, device.traits.cacheBytes);
  return facts;
}

} // namespace crosslane::cpu
