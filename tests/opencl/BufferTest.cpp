#include "Fixture.h"

#include <future>
#include <numeric>
#include <span>
#include <utility>

namespace crosslane::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;

class BufferTest : public OpenClTest {
protected:
  template <typename Value> static Value query(cl_mem memory, cl_mem_info name) {
    return info<Value>(clGetMemObjectInfo, memory, name);
  }

  cl_mem subBuffer(cl_mem parent, cl_buffer_region region, cl_mem_flags flags = 0) {
    return own(created(clCreateSubBuffer, parent, flags, CL_BUFFER_CREATE_TYPE_REGION, &region),
               clReleaseMemObject);
  }

  static cl_int subBufferRefusal(cl_mem parent, cl_buffer_region region, cl_mem_flags flags = 0) {
    return refusal(clCreateSubBuffer, parent, flags, CL_BUFFER_CREATE_TYPE_REGION, &region);
  }

  void *map(cl_mem memory, cl_map_flags flags, size_t offset, size_t size) {
    return created(clEnqueueMapBuffer, queue, memory, CL_TRUE, flags, offset, size, 0, nullptr,
                   nullptr);
  }

  cl_int mapRefusal(cl_mem memory, cl_map_flags flags, size_t offset, size_t size) {
    return refusal(clEnqueueMapBuffer, queue, memory, CL_TRUE, flags, offset, size, 0, nullptr,
                   nullptr);
  }

  cl_int unmap(cl_mem memory, void *start) {
    return clEnqueueUnmapMemObject(queue, memory, start, 0, nullptr, nullptr);
  }

  size_t largestAllocation() {
    return info<cl_ulong>(clGetDeviceInfo, device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  }
};

TEST_F(BufferTest, CreationNamesWhatIsWrong) {
  char host[16];
  const struct {
    cl_mem_flags flags;
    size_t size;
    void *host;
    cl_int code;
  } cases[] = {
      {CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 16, nullptr, CL_INVALID_VALUE},
      {CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS, 16, nullptr, CL_INVALID_VALUE},
      {CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR, 16, host, CL_INVALID_VALUE},
      {CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR, 16, host, CL_INVALID_VALUE},
      {CL_MEM_SVM_ATOMICS, 16, nullptr, CL_INVALID_VALUE},
      {0, 0, nullptr, CL_INVALID_BUFFER_SIZE},
      {0, largestAllocation() + 1, nullptr, CL_INVALID_BUFFER_SIZE},
      {0, SIZE_MAX, nullptr, CL_INVALID_BUFFER_SIZE},
      {0, 16, host, CL_INVALID_HOST_PTR},
      {CL_MEM_COPY_HOST_PTR, 16, nullptr, CL_INVALID_HOST_PTR},
  };
  for (const auto &bad : cases)
    EXPECT_EQ(refusal(clCreateBuffer, context, bad.flags, bad.size, bad.host), bad.code)
        << "flags " << bad.flags << ", size " << bad.size;
}

TEST_F(BufferTest, ReportsItsListOfProperties) {
  const cl_mem_properties none[] = {0};
  const cl_mem_properties unknown[] = {0x7777, 1, 0};
  cl_mem listed =
      own(created(clCreateBufferWithProperties, context, none, 0, 8, nullptr), clReleaseMemObject);
  EXPECT_THAT(infoList<cl_mem_properties>(clGetMemObjectInfo, listed, CL_MEM_PROPERTIES),
              ElementsAre(0));
  EXPECT_THAT(infoList<cl_mem_properties>(clGetMemObjectInfo, buffer(8), CL_MEM_PROPERTIES),
              IsEmpty());
  EXPECT_EQ(refusal(clCreateBufferWithProperties, context, unknown, 0, 8, nullptr),
            CL_INVALID_PROPERTY);
}

TEST_F(BufferTest, CopiesTheHostsBytesBeforeItIsReturned) {
  for (const size_t count : {size_t{3}, (size_t{1} << 20) + 3}) {
    std::vector<int> values(count);
    std::iota(values.begin(), values.end(), 1);
    EXPECT_TRUE(read<int>(bufferOf(values)) == values) << count;
  }
}

TEST_F(BufferTest, ACallbackMayMakeALargeCopyOfTheHostsBytes) {
  const std::vector<int> values(size_t{1} << 20, 5);
  std::packaged_task<cl_mem()> create([&] { return bufferOf(values); });
  std::future<cl_mem> result = create.get_future();
  cl_event marker = nullptr;
  ASSERT_CL(clEnqueueMarker(queue, &marker));
  const auto call = [](cl_event, cl_int, void *task) {
    std::exchange(*static_cast<decltype(create) *>(task), {})();
  };
  ASSERT_CL(clSetEventCallback(marker, CL_COMPLETE, call, &create));
  EXPECT_TRUE(read<int>(result.get()) == values);
  EXPECT_CL(clReleaseEvent(marker));
}

TEST_F(BufferTest, KernelsWorkInTheHostsOwnMemoryAtAnyAlignment) {
  SKIP_ON_GPU("the host's memory is only up to date while it is mapped");
  cl_kernel kernel = buildKernel("kernel void k(global float16 *p) { p[get_global_id(0)] += 1; }");
  constexpr size_t items = 64;
  for (const size_t skipped : {0, 1, 2, 4, 8}) {
    alignas(64) float host[16 * (items + 1)] = {};
    const std::span used(host + skipped, 16 * items);
    setArguments(kernel, buffer(used.size_bytes(), CL_MEM_USE_HOST_PTR, used.data()));
    run(kernel, {items}, {32});
    EXPECT_THAT(used, Each(1)) << skipped;
    EXPECT_EQ(std::accumulate(std::begin(host), std::end(host), 0.0F), used.size());
  }
}

TEST_F(BufferTest, ASubBufferSharesBytesAndInheritsFlags) {
  std::vector<char> host(1024);
  host[257] = sharesHostMemory() ? 0 : 7; // A GPU takes its copy at once.
  constexpr cl_mem_flags inherited = CL_MEM_USE_HOST_PTR | CL_MEM_READ_ONLY;
  cl_mem parent = buffer(host.size(), inherited | CL_MEM_HOST_READ_ONLY, host.data());
  cl_mem part = subBuffer(parent, {256, 2});
  host[257] = 7;
  EXPECT_THAT(read<char>(part), ElementsAre(0, 7));
  EXPECT_EQ(query<cl_mem_flags>(part, CL_MEM_FLAGS), inherited | CL_MEM_HOST_READ_ONLY);
  EXPECT_EQ(query<void *>(part, CL_MEM_HOST_PTR), &host[256]);
  EXPECT_EQ(query<size_t>(part, CL_MEM_OFFSET), 256);
  EXPECT_EQ(query<cl_mem>(part, CL_MEM_ASSOCIATED_MEMOBJECT), parent);
  EXPECT_EQ(query<cl_mem_flags>(subBuffer(parent, {0, 1}, CL_MEM_HOST_NO_ACCESS), CL_MEM_FLAGS),
            inherited | CL_MEM_HOST_NO_ACCESS);
}

TEST_F(BufferTest, ASubBufferStaysWithinItsParent) {
  cl_mem parent = buffer(1024, CL_MEM_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS);
  EXPECT_EQ(subBufferRefusal(parent, {512, 513}), CL_INVALID_VALUE);
  EXPECT_EQ(subBufferRefusal(parent, {512, SIZE_MAX - 100}), CL_INVALID_VALUE);
  EXPECT_EQ(subBufferRefusal(parent, {0, 0}), CL_INVALID_BUFFER_SIZE);
  EXPECT_EQ(subBufferRefusal(parent, {4, 4}), CL_MISALIGNED_SUB_BUFFER_OFFSET);
  EXPECT_EQ(subBufferRefusal(subBuffer(parent, {0, 8}), {0, 4}), CL_INVALID_MEM_OBJECT);
  for (const cl_mem_flags more : {CL_MEM_READ_WRITE, CL_MEM_HOST_READ_ONLY, CL_MEM_ALLOC_HOST_PTR})
    EXPECT_EQ(subBufferRefusal(parent, {0, 4}, more), CL_INVALID_VALUE) << more;
}

TEST_F(BufferTest, LivesUntilItsCommandsAndSubBuffersHaveGone) {
  int value = 42;
  cl_mem parent = created(clCreateBuffer, context, CL_MEM_COPY_HOST_PTR, sizeof value, &value);
  const cl_buffer_region whole{0, sizeof value};
  cl_mem part = created(clCreateSubBuffer, parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &whole);
  std::string calls;
  const auto noteA = [](cl_mem, void *log) { *static_cast<std::string *>(log) += 'a'; };
  const auto noteB = [](cl_mem, void *log) { *static_cast<std::string *>(log) += 'b'; };
  ASSERT_CL(clSetMemObjectDestructorCallback(parent, noteA, &calls));
  ASSERT_CL(clSetMemObjectDestructorCallback(parent, noteB, &calls));

  cl_event gate = own(created(clCreateUserEvent, context), clReleaseEvent);
  int seen = 0;
  ASSERT_CL(clEnqueueReadBuffer(queue, part, CL_FALSE, 0, sizeof seen, &seen, 1, &gate, nullptr));
  ASSERT_CL(clReleaseMemObject(parent));
  ASSERT_CL(clReleaseMemObject(part));
  EXPECT_EQ(calls, "");
  ASSERT_CL(clSetUserEventStatus(gate, CL_COMPLETE));
  ASSERT_CL(clFinish(queue));
  EXPECT_EQ(seen, 42);
  EXPECT_EQ(calls, "ba");
}

TEST_F(BufferTest, ReleasedMemoryCanBeAllocatedAgain) {
  const size_t total = info<cl_ulong>(clGetDeviceInfo, device, CL_DEVICE_GLOBAL_MEM_SIZE);
  for (int round = 0; round < 256; ++round)
    ASSERT_CL(clReleaseMemObject(created(clCreateBuffer, context, 0, total / 64, nullptr)));
}

TEST_F(BufferTest, AMappingIsTheBuffersOwnMemory) {
  SKIP_ON_GPU("the host's memory is only up to date while it is mapped");
  char host[300] = {};
  cl_mem borrowed = buffer(200, CL_MEM_USE_HOST_PTR, host + 1);
  EXPECT_EQ(map(borrowed, CL_MAP_WRITE_INVALIDATE_REGION, 10, 5), host + 11);

  cl_mem owned = buffer(sizeof(int), CL_MEM_ALLOC_HOST_PTR);
  const auto *mapped = static_cast<int *>(map(owned, CL_MAP_READ, 0, sizeof(int)));
  const int value = 9;
  ASSERT_CL(
      clEnqueueWriteBuffer(queue, owned, CL_TRUE, 0, sizeof value, &value, 0, nullptr, nullptr));
  EXPECT_EQ(*mapped, 9);
}

TEST_F(BufferTest, CountsMappingsAndEndsEachOnce) {
  cl_mem parent = buffer(512);
  cl_mem part = subBuffer(parent, {0, 128});
  void *start = map(parent, CL_MAP_READ, 0, 16);
  EXPECT_EQ(map(parent, CL_MAP_READ, 0, 32), start);
  EXPECT_EQ(query<cl_uint>(parent, CL_MEM_MAP_COUNT), 2);
  EXPECT_EQ(query<cl_uint>(part, CL_MEM_MAP_COUNT), 0);
  EXPECT_EQ(unmap(part, start), CL_INVALID_VALUE);
  EXPECT_EQ(unmap(parent, static_cast<char *>(start) + 1), CL_INVALID_VALUE);
  EXPECT_CL(unmap(parent, start));
  EXPECT_CL(unmap(parent, start));
  EXPECT_EQ(unmap(parent, start), CL_INVALID_VALUE);
  EXPECT_EQ(query<cl_uint>(parent, CL_MEM_MAP_COUNT), 0);
}

TEST_F(BufferTest, ARefusedCallLeavesTheMappingsAsTheyWere) {
  cl_mem memory = buffer(64);
  EXPECT_EQ(
      refusal(clEnqueueMapBuffer, queue, memory, CL_TRUE, CL_MAP_WRITE, 0, 8, 1, nullptr, nullptr),
      CL_INVALID_EVENT_WAIT_LIST);
  EXPECT_EQ(mapRefusal(memory, CL_MAP_READ, 0, 0), CL_INVALID_VALUE);
  EXPECT_EQ(mapRefusal(memory, CL_MAP_READ | CL_MAP_WRITE_INVALIDATE_REGION, 0, 8),
            CL_INVALID_VALUE);
  void *start = map(memory, CL_MAP_WRITE, 0, 8);
  EXPECT_EQ(clEnqueueUnmapMemObject(queue, memory, start, 1, nullptr, nullptr),
            CL_INVALID_EVENT_WAIT_LIST);
  EXPECT_EQ(query<cl_uint>(memory, CL_MEM_MAP_COUNT), 1);
}

TEST_F(BufferTest, NoByteIsMappedTwiceForWriting) {
  cl_mem parent = buffer(512);
  cl_mem part = subBuffer(parent, {256, 128});
  void *start = map(parent, CL_MAP_WRITE, 0, 257);
  EXPECT_EQ(mapRefusal(part, CL_MAP_WRITE, 0, 1), CL_INVALID_OPERATION);
  map(part, CL_MAP_WRITE, 1, 1);
  EXPECT_CL(unmap(parent, start));
  map(part, CL_MAP_WRITE, 0, 1);
}

TEST_F(BufferTest, AReleasedSubBufferTakesItsMappingsWithIt) {
  cl_mem parent = buffer(8);
  const cl_buffer_region whole{0, 8};
  cl_mem part = created(clCreateSubBuffer, parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &whole);
  map(part, CL_MAP_WRITE, 0, 8);
  ASSERT_CL(clReleaseMemObject(part));
  EXPECT_NE(map(parent, CL_MAP_WRITE, 0, 8), nullptr);
}

TEST_F(BufferTest, FlagsKeepTheHostOut) {
  const struct {
    cl_mem_flags flags;
    cl_int reading;
    cl_int writing;
  } cases[] = {
      {CL_MEM_HOST_READ_ONLY, CL_SUCCESS, CL_INVALID_OPERATION},
      {CL_MEM_HOST_WRITE_ONLY, CL_INVALID_OPERATION, CL_SUCCESS},
      {CL_MEM_HOST_NO_ACCESS, CL_INVALID_OPERATION, CL_INVALID_OPERATION},
  };
  for (const auto &[flags, reading, writing] : cases) {
    cl_mem memory = buffer(1, flags);
    char byte = 0;
    EXPECT_EQ(clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, 1, &byte, 0, nullptr, nullptr),
              reading);
    EXPECT_EQ(clEnqueueWriteBuffer(queue, memory, CL_TRUE, 0, 1, &byte, 0, nullptr, nullptr),
              writing);
    cl_int code = 0;
    clEnqueueMapBuffer(queue, memory, CL_TRUE, CL_MAP_READ, 0, 1, 0, nullptr, nullptr, &code);
    EXPECT_EQ(code, reading);
    clEnqueueMapBuffer(queue, memory, CL_TRUE, CL_MAP_WRITE, 0, 1, 0, nullptr, nullptr, &code);
    EXPECT_EQ(code, writing);
    EXPECT_CL(clEnqueueFillBuffer(queue, memory, &byte, 1, 0, 1, 0, nullptr, nullptr));
  }
}

TEST_F(BufferTest, MigrationKeepsTheContentsAndChecksItsObjects) {
  cl_mem memory = bufferOf<int>({1, 2});
  const auto migrate = [&](cl_mem object, cl_mem_migration_flags flags) {
    return clEnqueueMigrateMemObjects(queue, 1, &object, flags, 0, nullptr, nullptr);
  };
  EXPECT_CL(migrate(memory, CL_MIGRATE_MEM_OBJECT_HOST));
  EXPECT_THAT(read<int>(memory), ElementsAre(1, 2));
  EXPECT_EQ(migrate(memory, 4), CL_INVALID_VALUE);
  EXPECT_EQ(migrate(nullptr, 0), CL_INVALID_MEM_OBJECT);
  cl_context other =
      own(created(clCreateContext, nullptr, 1, &device, nullptr, nullptr), clReleaseContext);
  EXPECT_EQ(migrate(own(created(clCreateBuffer, other, 0, 4, nullptr), clReleaseMemObject), 0),
            CL_INVALID_CONTEXT);
}

} // namespace
} // namespace crosslane::test
