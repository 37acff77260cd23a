#include "api/cxx/Parts.h"
#include "runtime/CommandStream.h"
#include "runtime/Devices.h"
#include "runtime/OwnedMemory.h"

#include <cstring>
#include <utility>

namespace crosslane::api {
namespace {

DeviceParts *partsOf(crosslane::Device &device) {
  static std::mutex mutex;
  static auto &all = *new std::map<crosslane::Device *, DeviceParts>;
  const std::scoped_lock lock(mutex);
  return &all.try_emplace(&device, device).first->second;
}

} // namespace

Device::Device() {
  static DeviceParts *const chosen = translating([] { return partsOf(chosenDevice().open()); });
  parts = chosen;
}

Device::Device(const std::string &id)
    : parts(translating([&] { return partsOf(findDevice(id).open()); })) {}

std::string Device::id() const { return parts->runtime.traits().id; }

std::string Device::name() const { return parts->runtime.traits().name; }

std::shared_ptr<void> Device::allocate(size_t count, size_t elementBytes) const {
  size_t bytes = 0;
  if (__builtin_mul_overflow(count, elementBytes, &bytes))
    throw Error("a buffer of " + std::to_string(count) + " elements is too large");
  if (bytes == 0)
    return nullptr;
  std::shared_ptr<void> memory =
      translating([&] { return allocateOwned(parts->runtime, MemoryKind::Managed, bytes); });
  std::memset(memory.get(), 0, bytes);
  return memory;
}

Queue::Queue(const Device &device) : parts(std::make_shared<QueueParts>(*device.parts)) {}

void Queue::wait() const { parts->wait(); }

QueueParts::QueueParts(DeviceParts &device)
    : device(device), stream(std::make_shared<CommandStream>()) {}

QueueParts::~QueueParts() {
  try {
    wait();
  } catch (const Error &) { // NOLINT(bugprone-empty-catch): the runtime has printed it.
  }
}

void QueueParts::submit(Work work, std::shared_ptr<void> kept) {
  // Memory is released on the program's own threads.
  auto epilogue = [this, kept = std::move(kept)](const auto &error) mutable {
    const std::scoped_lock lock(mutex);
    fault = fault ? fault : error;
    if (kept)
      finished.push_back(std::move(kept));
  };
  device.graph.enqueue(stream, {.work = std::move(work),
                                .epilogue = std::move(epilogue),
                                .interest = {.inEnd = false, .inStages = false}});
  std::vector<std::shared_ptr<void>> released;
  const std::scoped_lock lock(mutex);
  released.swap(finished);
}

void QueueParts::wait() {
  translating([&] { device.graph.finish(*stream); });
  std::vector<std::shared_ptr<void>> released;
  const std::scoped_lock lock(mutex);
  released.swap(finished);
  if (const std::optional<crosslane::Error> error = std::exchange(fault, std::nullopt))
    throw KernelError(error->what());
}

} // namespace crosslane::api
