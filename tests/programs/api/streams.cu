// Streams, events and callbacks order work as on a GPU. A gate holds a stream until the host opens
// it, so that "has not run yet" can be tested without a clock.
#include "api.h"

#include <thread>

__global__ void waitAt(const volatile int *gate) {
  while (*gate == 0) {
  }
}

__global__ void appendDigit(int *number, int digit) { *number = *number * 10 + digit; }

class Gate {
public:
  explicit Gate(cudaStream_t stream) {
    *flag = 0;
    waitAt<<<1, 1, 0, stream>>>(flag);
  }

  ~Gate() {
    *flag = 1;
    EXPECT_OK(cudaDeviceSynchronize());
  }

  static inline volatile int *flag;
};

/// In pinned memory, so that the host sees it at any time.
int *number;

cudaStream_t makeStream(unsigned flags) {
  cudaStream_t stream;
  EXPECT_OK(cudaStreamCreateWithFlags(&stream, flags));
  return stream;
}

void theNullStreamOrdersWithBlockingStreams() {
  cudaStream_t first = makeStream(cudaStreamDefault), second = makeStream(cudaStreamDefault);
  *number = 0;
  {
    const Gate gate(first);
    appendDigit<<<1, 1, 0, first>>>(number, 1);
    appendDigit<<<1, 1>>>(number, 2);
    appendDigit<<<1, 1, 0, second>>>(number, 3);
    appendDigit<<<1, 1, 0, cudaStreamLegacy>>>(number, 4);
    appendDigit<<<1, 1, 0, cudaStreamPerThread>>>(number, 5);
    EXPECT_EQ(cudaStreamQuery(second), cudaErrorNotReady);
    EXPECT_OK(cudaGetLastError());
    EXPECT_OK(cudaStreamDestroy(first)); // Its work still runs.
    EXPECT_EQ(*number, 0);
  }
  EXPECT_EQ(*number, 12345);
  EXPECT_OK(cudaStreamQuery(second));
}

void otherStreamsOvertake() {
  cudaStream_t free = makeStream(cudaStreamNonBlocking);
  *number = 0;
  {
    const Gate gate(nullptr);
    appendDigit<<<1, 1, 0, free>>>(number, 1);
    EXPECT_OK(cudaStreamSynchronize(free));
    EXPECT_EQ(*number, 1);
  }
  const Gate gate(cudaStreamPerThread);
  std::thread([] {
    appendDigit<<<1, 1, 0, cudaStreamPerThread>>>(number, 2);
    EXPECT_OK(cudaStreamSynchronize(cudaStreamPerThread));
  }).join();
  EXPECT_EQ(*number, 12);
}

void eventsOrderAndTime() {
  cudaStream_t first = makeStream(cudaStreamNonBlocking),
               second = makeStream(cudaStreamNonBlocking);
  cudaEvent_t start, stop, untimed;
  float ms = -1;
  EXPECT_OK(cudaEventCreate(&start));
  EXPECT_OK(cudaEventCreate(&stop));
  EXPECT_OK(cudaEventCreate(&untimed, cudaEventDisableTiming));
  EXPECT_OK(cudaEventQuery(start));
  EXPECT_OK(cudaEventSynchronize(start));
  EXPECT_OK(cudaStreamWaitEvent(first, start));
  EXPECT_REFUSED(cudaErrorInvalidResourceHandle, cudaEventElapsedTime(&ms, start, stop));

  *number = 0;
  EXPECT_OK(cudaEventRecord(start, first));
  {
    const Gate gate(first);
    appendDigit<<<1, 1, 0, first>>>(number, 1);
    EXPECT_OK(cudaEventRecord(stop, first));
    EXPECT_OK(cudaStreamWaitEvent(second, stop));
    appendDigit<<<1, 1, 0, second>>>(number, 2);
    EXPECT_EQ(cudaEventQuery(stop), cudaErrorNotReady);
    EXPECT_EQ(cudaEventElapsedTime(&ms, start, stop), cudaErrorNotReady);
    EXPECT_OK(cudaGetLastError());
  }
  EXPECT_EQ(*number, 12);
  EXPECT_OK(cudaEventElapsedTime(&ms, start, stop));
  EXPECT(ms > 0);
  EXPECT_OK(cudaEventRecord(untimed));
  EXPECT_OK(cudaEventSynchronize(untimed));
  EXPECT_REFUSED(cudaErrorInvalidResourceHandle, cudaEventElapsedTime(&ms, start, untimed));
}

void pageableSourcesAreReadAtTheCall() {
  cudaStream_t stream = makeStream(cudaStreamNonBlocking);
  int *memory = allocate<int>(1);
  {
    const Gate gate(stream);
    int value = 7;
    EXPECT_OK(cudaMemcpyAsync(memory, &value, sizeof value, cudaMemcpyHostToDevice, stream));
    *static_cast<volatile int *>(&value) = 8;
  }
  EXPECT_EQ(download(memory), 7);
}

void callbacksRunInOrder() {
  static cudaStream_t stream = makeStream(cudaStreamDefault);
  *number = 0;
  appendDigit<<<1, 1, 0, stream>>>(number, 1);
  EXPECT_OK(cudaLaunchHostFunc(stream, [](void *) { *number = *number * 10 + 2; }, nullptr));
  const cudaStreamCallback_t callback = [](cudaStream_t given, cudaError_t status, void *data) {
    if (given == stream && status == cudaSuccess && data == number)
      *number = *number * 10 + 3;
  };
  EXPECT_OK(cudaStreamAddCallback(stream, callback, number, 0));
  appendDigit<<<1, 1, 0, stream>>>(number, 4);
  EXPECT_OK(cudaStreamSynchronize(stream));
  EXPECT_EQ(*number, 1234);

  EXPECT_OK(cudaLaunchHostFunc(stream, [](void *) { *number = cudaDeviceSynchronize(); }, nullptr));
  EXPECT_OK(cudaStreamSynchronize(stream));
  EXPECT_EQ(*number, +cudaErrorNotPermitted);
}

void streamsRememberHowTheyWereMade() {
  int least = 0, greatest = 0, priority = 0;
  unsigned flags = 0;
  cudaStream_t stream;
  EXPECT_OK(cudaDeviceGetStreamPriorityRange(&least, &greatest));
  EXPECT(greatest < least);
  EXPECT_OK(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, greatest - 10));
  EXPECT_OK(cudaStreamGetPriority(stream, &priority));
  EXPECT_EQ(priority, greatest);
  EXPECT_OK(cudaStreamGetFlags(stream, &flags));
  EXPECT_EQ(flags, unsigned{cudaStreamNonBlocking});
  EXPECT_REFUSED(cudaErrorInvalidValue, cudaStreamCreateWithFlags(&stream, 4));
}

void badHandlesAreRefused() {
  const auto invalid = cudaErrorInvalidResourceHandle;
  EXPECT_REFUSED(invalid, cudaStreamDestroy(nullptr));
  EXPECT_REFUSED(invalid, cudaEventRecord(nullptr));
#ifdef __CROSSLANE__
  cudaStream_t stream = makeStream(cudaStreamDefault);
  cudaEvent_t event;
  EXPECT_OK(cudaEventCreate(&event));
  EXPECT_REFUSED(invalid, cudaStreamSynchronize(reinterpret_cast<cudaStream_t>(event)));
  EXPECT_REFUSED(invalid, cudaStreamQuery(reinterpret_cast<cudaStream_t>(0xdeadbeef)));
  EXPECT_OK(cudaStreamDestroy(stream));
  EXPECT_OK(cudaEventDestroy(event));
  makeStream(cudaStreamDefault);
  EXPECT_REFUSED(invalid, cudaStreamDestroy(stream));
  EXPECT_REFUSED(invalid, cudaEventSynchronize(event));
  EXPECT_REFUSED(invalid, (appendDigit<<<1, 1, 0, stream>>>(number, 1), cudaPeekAtLastError()));
#endif
}

int main() {
  EXPECT_OK(cudaMallocHost(&Gate::flag, sizeof(int)));
  EXPECT_OK(cudaMallocHost(&number, sizeof(int)));
  appendDigit<<<1, 1>>>(number, 0); // A GPU may wait for running kernels when it loads another.
  EXPECT_OK(cudaDeviceSynchronize());

  theNullStreamOrdersWithBlockingStreams();
  otherStreamsOvertake();
  eventsOrderAndTime();
  pageableSourcesAreReadAtTheCall();
  callbacksRunInOrder();
  streamsRememberHowTheyWereMade();
  badHandlesAreRefused();
  return verdict();
}
