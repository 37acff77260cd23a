#include "api/cuda/graphs/GraphMemory.h"

#include "api/cuda/Devices.h"
#include "api/cuda/Immortal.h"

#include <map>

namespace crosslane::cuda {
namespace {

struct Account {
  uint64_t generation = 0;
  uint64_t bytes = 0;
  uint64_t mostBytes = 0;
};

struct Ledger {
  std::mutex mutex;
  std::map<void *, std::weak_ptr<GraphMemory>> byAddress;
  ForEachDevice<Account> accounts;
};

Ledger &ledger() { return immortal<Ledger>(); }

bool isHighMark(cudaGraphMemAttributeType attr) {
  checkRange(attr, cudaGraphMemAttrUsedMemCurrent, cudaGraphMemAttrReservedMemHigh);
  return attr == cudaGraphMemAttrUsedMemHigh || attr == cudaGraphMemAttrReservedMemHigh;
}

} // namespace

std::shared_ptr<GraphMemory> GraphMemory::create(size_t bytes) {
  check(bytes != 0);
  auto made = std::make_shared<GraphMemory>(bytes);
  const std::scoped_lock lock(ledger().mutex);
  ledger().byAddress[made->base] = made;
  Account &account = ledger().accounts[currentOrdinal];
  account.mostBytes = std::max(account.mostBytes, account.bytes += bytes);
  return made;
}

std::shared_ptr<GraphMemory> GraphMemory::find(void *base) {
  const std::scoped_lock lock(ledger().mutex);
  const auto found = ledger().byAddress.find(base);
  return found == ledger().byAddress.end() ? nullptr : found->second.lock();
}

GraphMemory::GraphMemory(size_t bytes)
    : base(usableDevice().allocate(MemoryKind::Device, bytes, 0)), bytes(bytes),
      ordinal(currentOrdinal), generation(ledger().accounts[ordinal].generation) {}

GraphMemory::~GraphMemory() {
  {
    const std::scoped_lock lock(ledger().mutex);
    if (generation != ledger().accounts[ordinal].generation)
      return;
    ledger().byAddress.erase(base);
    ledger().accounts[ordinal].bytes -= bytes;
  }
  try {
    deviceAt(ordinal).synchronize();
    deviceAt(ordinal).release(base);
  } catch (const std::exception &) { // NOLINT(bugprone-empty-catch)
    // After a fault, the reset frees it.
  }
}

bool GraphMemory::claim() {
  const std::scoped_lock lock(ledger().mutex);
  return std::exchange(claimed, shared_from_this()) == nullptr;
}

bool GraphMemory::giveUp() {
  // The caller has it too, so this is not the last reference.
  const std::scoped_lock lock(ledger().mutex);
  return std::exchange(claimed, nullptr) != nullptr;
}

void resetGraphMemory() {
  const std::scoped_lock lock(ledger().mutex);
  Account &account = ledger().accounts[currentOrdinal];
  account = {.generation = account.generation + 1};
  std::erase_if(ledger().byAddress, [](const auto &each) { return !findAllocation(each.first); });
}

void onDeviceGetGraphMemAttribute(int device, cudaGraphMemAttributeType attr, void *value) {
  usableDevice(device);
  const std::scoped_lock lock(ledger().mutex);
  const Account &account = ledger().accounts[device];
  required(static_cast<uint64_t *>(value)) = isHighMark(attr) ? account.mostBytes : account.bytes;
}

void onDeviceSetGraphMemAttribute(int device, cudaGraphMemAttributeType attr, void *value) {
  usableDevice(device);
  check(isHighMark(attr) && required(static_cast<uint64_t *>(value)) == 0);
  const std::scoped_lock lock(ledger().mutex);
  ledger().accounts[device].mostBytes = ledger().accounts[device].bytes;
}

// Nothing is held that no graph uses.
void onDeviceGraphMemTrim(int device) { usableDevice(device); }

} // namespace crosslane::cuda
