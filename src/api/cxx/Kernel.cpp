#include "api/cxx/Binding.h"
#include "device/mncore/Dram.h"
#include "runtime/OwnedMemory.h"

#include <cstring>
#include <fmt/format.h>

namespace crosslane::api {
namespace {

/// Host memory that arrays cover together, so that overlapping ones still do on the device.
struct Region {
  std::byte *start;
  std::byte *end;
  std::vector<const Binding::Array *> arrays;
};

std::vector<Region> regionsOf(std::vector<const Binding::Array *> arrays) {
  std::ranges::sort(arrays, {}, &Binding::Array::data);
  std::vector<Region> regions;
  for (const Binding::Array *array : arrays) {
    if (regions.empty() || array->data >= regions.back().end)
      regions.push_back({array->data, array->data});
    regions.back().end = std::max(regions.back().end, array->data + array->bytes);
    regions.back().arrays.push_back(array);
  }
  return regions;
}

void runOnMncore(const Binding &binding) {
  mncore::Launch launch{.kernel = binding.kernel->name};
  for (size_t offset = 0; offset < binding.packed.size(); offset += sizeof(uint64_t))
    std::memcpy(&launch.arguments.emplace_back().scalar, &binding.packed[offset], sizeof(uint64_t));
  std::map<std::pair<std::byte *, size_t>, mncore::Placement> placements;
  for (const Binding::Array &array : binding.arrays) {
    if (array.isOnGpu)
      throw ArgumentError("an MN-Core kernel cannot take an array that is on a GPU");
    const auto [entry, isNew] = placements.try_emplace({array.data, array.bytes}, array.bytes);
    if (isNew)
      entry->second.write(0, {array.data, array.bytes});
    launch.arguments[array.parameter].buffer = entry->second.extent();
  }
  mncore::runOnBoard(*binding.kernel->program, launch);
  for (const Binding::Array &array : binding.arrays)
    if (array.isWritten)
      placements.at({array.data, array.bytes}).read(0, {array.data, array.bytes});
}

/// Gives the copies that bring the results back.
std::vector<Copy> placeArrays(const std::shared_ptr<Binding> &binding, QueueParts &queue) {
  crosslane::Device &device = queue.device.runtime;
  std::vector<const Binding::Array *> outOfReach;
  for (const Binding::Array &array : binding->arrays) {
    if (array.isOnGpu && !device.traits().gpu)
      throw ArgumentError(fmt::format("the array for '{}' is on a GPU, but the kernel runs on {}",
                                      binding->kernel->signature.arguments[array.parameter].name,
                                      device.traits().name));
    // Whoever made it may not have finished with it.
    if (array.isOnGpu)
      device.synchronize();
    if (array.isOnGpu || device.traits().sharesHostMemory || device.findAllocation(array.data))
      binding->point(array, array.data);
    else if (array.bytes != 0)
      outOfReach.push_back(&array);
  }
  std::vector<Copy> returns;
  for (const auto &[start, end, arrays] : regionsOf(std::move(outOfReach))) {
    const size_t bytes = end - start;
    binding->owners.push_back(allocateOwned(device, MemoryKind::Device, bytes));
    auto *const copy = static_cast<std::byte *>(binding->owners.back().get());
    queue.submit(Copy{copy, start, {bytes}}, binding);
    for (const Binding::Array *array : arrays) {
      binding->point(*array, copy + (array->data - start));
      if (array->isWritten)
        returns.push_back({array->data, copy + (array->data - start), {array->bytes}});
    }
  }
  return returns;
}

void enqueue(const std::shared_ptr<Binding> &binding, QueueParts &queue) {
  const KernelParts &kernel = *binding->kernel;
  try {
    validateLaunch(queue.device.runtime.traits(), kernel.signature, binding->launch);
  } catch (const crosslane::Error &error) {
    throw ArgumentError(fmt::format("cannot launch '{}': {}", kernel.name, error.what()));
  }
  crosslane::Kernel &loaded = kernel.unit->kernel(queue.device, kernel.signature.name);
  const std::vector<Copy> returns = placeArrays(binding, queue);
  queue.submit(KernelLaunch{&loaded, binding->launch}, binding);
  for (const Copy &copy : returns)
    queue.submit(copy, binding);
}

/// One for each thread, so that none waits for another's kernels or hears of their faults.
QueueParts &implicitQueue(DeviceParts &device) {
  thread_local std::map<DeviceParts *, QueueParts> queues;
  return queues.try_emplace(&device, device).first->second;
}

} // namespace

std::string Kernel::name() const { return parts->name; }

std::vector<Parameter> Kernel::parameters() const {
  std::vector<Parameter> all;
  for (const ArgumentSignature &one : parts->signature.arguments) {
    const bool isBuffer = one.kind == ArgumentKind::Buffer;
    all.push_back({one.name, one.typeName, one.data.number, one.data.bytes, isBuffer,
                   one.kind == ArgumentKind::LocalPointer, isBuffer && !one.data.isConst});
  }
  return all;
}

Kernel Kernel::operator[](const Grid &given) const {
  Kernel copy = *this;
  copy.grid = given;
  copy.hasGrid = true;
  return copy;
}

Kernel Kernel::on(const Device &given) const {
  Kernel copy = *this;
  copy.device = given.parts;
  copy.queue = nullptr;
  return copy;
}

Kernel Kernel::on(const Queue &given) const {
  Kernel copy = *this;
  copy.queue = given.parts;
  return copy;
}

void Kernel::validate(const Argument *arguments, size_t count) const {
  const Binding checked(*this, {arguments, count});
}

void Kernel::launch(const Argument *arguments, size_t count) const {
  const auto binding = std::make_shared<Binding>(*this, std::span(arguments, count));
  translating([&] {
    if (parts->program) {
      if (queue)
        queue->wait();
      return runOnMncore(*binding);
    }
    if (queue)
      return enqueue(binding, *queue);
    DeviceParts *chosen = device;
    for (const Argument &argument : std::span(arguments, count))
      chosen = chosen ? chosen : argument.home;
    QueueParts &own = implicitQueue(chosen ? *chosen : *Device().parts);
    try {
      enqueue(binding, own);
    } catch (...) {
      own.wait(); // A copy may still be reading the caller's arrays.
      throw;
    }
    own.wait();
  });
}

} // namespace crosslane::api
