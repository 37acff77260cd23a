#include "device/cpu/CpuDevice.h"
#include "device/cpu/memory/DeviceHeap.h"
#include "runtime/Support.h"

#include <algorithm>
#include <gtest/gtest.h>
#include <random>

namespace crosslane::cpu {
namespace {

struct MemoryTest : testing::Test {
  std::unique_ptr<Device> device = createDevice({});

  char *allocate(size_t bytes) {
    return static_cast<char *>(device->allocate(MemoryKind::Device, bytes, 0));
  }
};

TEST_F(MemoryTest, FindsAnAllocationByAnyOfItsBytes) {
  auto *base = static_cast<std::byte *>(device->allocate(MemoryKind::Pinned, 10, 3));
  const Allocation found = device->findAllocation(base + 9).value_or(Allocation{});
  EXPECT_EQ(std::tie(found.base, found.size, found.kind, found.flags),
            std::tuple(base, 10, MemoryKind::Pinned, 3));
  EXPECT_FALSE(device->findAllocation(base + 10));
  EXPECT_FALSE(device->findAllocation(base - 1));
  device->release(base);
  EXPECT_FALSE(device->findAllocation(base));
}

TEST_F(MemoryTest, RefusesToReleaseWhatItDidNotAllocate) {
  char *base = allocate(10);
  EXPECT_FAULT(Fault::InvalidValue, device->release(base + 1));
  device->release(base);
  EXPECT_FAULT(Fault::InvalidValue, device->release(base));
}

TEST_F(MemoryTest, ASmallOverrunHarmsNothing) {
  char *first = allocate(4);
  char *second = allocate(4);
  *second = 1;
  std::fill(first - 4000, first + 4000, 7);
  std::fill(second + 4, second + 4000, 7);
  EXPECT_EQ(*second, 1);
  device->release(first);
  EXPECT_EQ(allocate(4), first);
}

TEST_F(MemoryTest, RefusesMoreThanIsFreeAndCarriesOn) {
  const MemoryUsage before = device->memoryUsage();
  EXPECT_FAULT(Fault::OutOfMemory, allocate(before.totalBytes + 1));
  EXPECT_FAULT(Fault::OutOfMemory, allocate(SIZE_MAX));
  const size_t freeBytes = device->memoryUsage().freeBytes;
  char *base = allocate(1 << 20);
  EXPECT_LE(device->memoryUsage().freeBytes, freeBytes - (1 << 20));
  device->release(base);
  EXPECT_EQ(device->memoryUsage().freeBytes, freeBytes);
}

TEST_F(MemoryTest, LiveAllocationsAreAlignedAndNeverOverlap) {
  std::seed_seq seed{1};
  std::mt19937 random(seed);
  std::vector<std::span<char>> live(64);
  for (int step = 0; step < 3000; ++step) {
    const auto slot = static_cast<char>(random() % live.size());
    std::span<char> &buffer = live[slot];
    if (!buffer.empty()) {
      ASSERT_EQ(std::string_view(buffer.data(), buffer.size()), std::string(buffer.size(), slot));
      device->release(buffer.data());
    }
    const size_t bytes = 1 + (random() % (1 << (random() % 19)));
    buffer = {allocate(bytes), bytes};
    ASSERT_EQ(reinterpret_cast<uintptr_t>(buffer.data()) % allocationAlignment, 0);
    std::fill_n(buffer.data(), bytes, slot);
  }
}

TEST_F(MemoryTest, RegisteredRangesMayTouchButNotOverlap) {
  char host[30];
  device->registerMemory(host + 10, 10, 0);
  EXPECT_FAULT(Fault::AlreadyRegistered, device->registerMemory(host, 11, 0));
  EXPECT_FAULT(Fault::AlreadyRegistered, device->registerMemory(host + 19, 5, 0));
  device->registerMemory(host, 10, 0);
  device->registerMemory(host + 20, 10, 0);
  EXPECT_FAULT(Fault::InvalidValue, device->release(host));
  EXPECT_FAULT(Fault::NotRegistered, device->unregisterMemory(host + 1));
  device->unregisterMemory(host);
  EXPECT_FALSE(device->findAllocation(host));
}

TEST_F(MemoryTest, ResetFreesMemoryAndRestoresLimits) {
  const char *base = allocate(10);
  const size_t heapBytes = device->limit(Limit::HeapBytes);
  device->setLimit(Limit::HeapBytes, 1000);
  EXPECT_EQ(device->limit(Limit::HeapBytes), 1000);
  device->reset();
  EXPECT_FALSE(device->findAllocation(base));
  EXPECT_EQ(device->limit(Limit::HeapBytes), heapBytes);
}

TEST(Heap, GivesOutItsCapacityAndNoMore) {
  DeviceHeap heap;
  heap.setCapacity(64);
  void *first = heap.allocate(17);
  void *second = heap.allocate(32);
  EXPECT_EQ(heap.allocate(1), nullptr);
  EXPECT_FAULT(Fault::InvalidValue, heap.setCapacity(128));
  EXPECT_TRUE(heap.release(first));
  EXPECT_FALSE(heap.release(first));
  EXPECT_TRUE(heap.release(second));
  EXPECT_EQ(heap.allocate(64), first);
}

} // namespace
} // namespace crosslane::cpu
