#include "Fixture.h"

#include <atomic>
#include <span>
#include <thread>

namespace crosslane::test {
namespace {

using testing::ElementsAre;

class SvmTest : public OpenClTest {
protected:
  ~SvmTest() override {
    for (void *pointer : allocations)
      clSVMFree(context, pointer);
  }

  template <typename Value = char>
  Value *allocate(size_t count, cl_svm_mem_flags flags = 0, cl_uint alignment = 0) {
    allocations.push_back(clSVMAlloc(context, flags, count * sizeof(Value), alignment));
    return static_cast<Value *>(allocations.back());
  }

  bool isSvm(void *pointer) {
    return info<cl_bool>(clGetMemObjectInfo, buffer(1, CL_MEM_USE_HOST_PTR, pointer),
                         CL_MEM_USES_SVM_POINTER) == CL_TRUE;
  }

  cl_int copy(void *to, const void *from, size_t size) {
    return clEnqueueSVMMemcpy(queue, CL_TRUE, to, from, size, 0, nullptr, nullptr);
  }

private:
  std::vector<void *> allocations;
};

TEST_F(SvmTest, AnAllocationHasItsAlignmentAndJustItsSize) {
  const char zeros[101] = {};
  for (cl_uint alignment = 0; alignment <= 1 << 16; alignment = std::max(1U, 2 * alignment)) {
    char *start = allocate(100, 0, alignment);
    ASSERT_NE(start, nullptr);
    EXPECT_EQ(reinterpret_cast<uintptr_t>(start) % std::max(alignment, 128U), 0);
    EXPECT_CL(copy(start, zeros, 100));
    EXPECT_EQ(copy(start, zeros, 101), CL_INVALID_VALUE);
    EXPECT_EQ(refusal(clCreateBuffer, context, CL_MEM_USE_HOST_PTR, 100, start + 1),
              CL_INVALID_BUFFER_SIZE);
  }
}

TEST_F(SvmTest, ABadAllocationIsNull) {
  EXPECT_EQ(allocate(0), nullptr);
  EXPECT_EQ(allocate(SIZE_MAX, 0, 4096), nullptr);
  EXPECT_EQ(allocate(8, 0, 3), nullptr);
  EXPECT_EQ(allocate(8, CL_MEM_SVM_ATOMICS), nullptr);
  EXPECT_EQ(allocate(8, CL_MEM_USE_HOST_PTR), nullptr);
  EXPECT_EQ(allocate(8, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY), nullptr);
}

TEST_F(SvmTest, KernelsFollowPointersIntoAnyOfTheHostsMemory) {
  SKIP_ON_GPU("it shares only what clSVMAlloc gives, and has no atomics with the host");
  struct Node {
    Node *next;
    int value;
  };
  Node onStack{nullptr, 3};
  Node *fine = allocate<Node>(1, CL_MEM_SVM_FINE_GRAIN_BUFFER);
  *fine = {&onStack, 2};
  Node *coarse = allocate<Node>(1);
  ASSERT_CL(
      clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, coarse, sizeof(Node), 0, nullptr, nullptr));
  *coarse = {fine, 1};
  ASSERT_CL(clEnqueueSVMUnmap(queue, coarse, 0, nullptr, nullptr));

  cl_kernel kernel = buildKernel(R"(
    typedef struct Node { global struct Node *next; int value; } Node;
    kernel void k(global Node *node) {
      for (; node; node = node->next)
        node->value *= 10;
    })",
                                 "-cl-std=CL2.0");
  ASSERT_CL(clSetKernelArgSVMPointer(kernel, 0, coarse));
  run(kernel, {1});
  EXPECT_THAT((std::vector{coarse->value, fine->value, onStack.value}), ElementsAre(10, 20, 30));
}

TEST_F(SvmTest, TheHostTalksToARunningKernelThroughAtomics) {
  SKIP_ON_GPU("it shares only what clSVMAlloc gives, and has no atomics with the host");
  int *cell = allocate<int>(1, CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS);
  const std::atomic_ref turn(*cell);
  turn = 0;
  cl_kernel kernel = buildKernel(R"(
    kernel void k(global atomic_int *turn) {
      atomic_store_explicit(turn, 1, memory_order_release, memory_scope_all_svm_devices);
      while (atomic_load_explicit(turn, memory_order_acquire, memory_scope_all_svm_devices) != 2) {}
      atomic_store(turn, 3);
    })",
                                 "-cl-std=CL2.0");
  ASSERT_CL(clSetKernelArgSVMPointer(kernel, 0, cell));
  ASSERT_CL(clEnqueueTask(queue, kernel, 0, nullptr, nullptr));
  ASSERT_CL(clFlush(queue));
  while (turn != 1)
    std::this_thread::yield();
  turn = 2;
  ASSERT_CL(clFinish(queue));
  EXPECT_EQ(turn, 3);
}

TEST_F(SvmTest, FillsAndCopiesTakeTheirTurn) {
  auto *values = allocate<short>(6);
  const short pair[] = {1, 2};
  const auto fill = [&](short *start, size_t size) {
    return clEnqueueSVMMemFill(queue, start, pair, sizeof pair, size, 0, nullptr, nullptr);
  };
  ASSERT_CL(fill(values, 12));
  ASSERT_CL(copy(values + 3, values, 6));
  EXPECT_THAT(std::span(values, 6), ElementsAre(1, 2, 1, 1, 2, 1));
  EXPECT_EQ(copy(values + 2, values, 6), CL_MEM_COPY_OVERLAP);
  EXPECT_EQ(copy(nullptr, values, 2), CL_INVALID_VALUE);
  EXPECT_EQ(fill(values + 1, 4), CL_INVALID_VALUE);
  EXPECT_EQ(fill(values, 6), CL_INVALID_VALUE);
}

TEST_F(SvmTest, AQueuedFreeWaitsForItsTurn) {
  SKIP_ON_GPU("the test reads what it has freed");
  void *pointer = clSVMAlloc(context, 0, 64, 4096);
  cl_event gate = own(created(clCreateUserEvent, context), clReleaseEvent);
  ASSERT_CL(clEnqueueSVMFree(queue, 1, &pointer, nullptr, nullptr, 1, &gate, nullptr));
  EXPECT_TRUE(isSvm(pointer));
  ASSERT_CL(clSetUserEventStatus(gate, CL_COMPLETE));
  ASSERT_CL(clFinish(queue));
  EXPECT_FALSE(isSvm(pointer));
}

TEST_F(SvmTest, AFreeWithACallbackLeavesTheFreeingToIt) {
  char system = 0;
  void *pointers[] = {allocate(8), &system};
  const std::vector<void *> given{pointers[0], pointers[1]};
  std::vector<void *> seen;
  const auto note = [](cl_command_queue, cl_uint count, void **list, void *out) {
    static_cast<std::vector<void *> *>(out)->assign(list, list + count);
  };
  ASSERT_CL(clEnqueueSVMFree(queue, 2, pointers, note, &seen, 0, nullptr, nullptr));
  pointers[0] = pointers[1] = nullptr;
  ASSERT_CL(clFinish(queue));
  EXPECT_EQ(seen, given);
  EXPECT_TRUE(isSvm(given[0]));
}

TEST_F(SvmTest, FreeingAPointerThatIsNotAnAllocationsStartFreesNothing) {
  char *start = allocate(8);
  clSVMFree(context, start + 1);
  EXPECT_TRUE(isSvm(start + 7));
}

TEST_F(SvmTest, AMigratedRangeLiesInOneAllocation) {
  const void *middle = allocate(16) + 8;
  const auto migrate = [&](size_t size) {
    return clEnqueueSVMMigrateMem(queue, 1, &middle, &size, 0, 0, nullptr, nullptr);
  };
  EXPECT_CL(migrate(0));
  EXPECT_CL(migrate(8));
  EXPECT_EQ(migrate(9), CL_INVALID_VALUE);
}

} // namespace
} // namespace crosslane::test
