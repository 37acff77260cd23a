// The memsets.
#include "api/cuda/Devices.h"
#include "api/cuda/Streams.h"
#include "api/cuda/Transfers.h"

namespace crosslane::cuda {

MemoryKind checkFill(const Fill &fill) {
  const size_t bytes = spannedBytes(fill.extent, fill.pitch);
  if (bytes == 0)
    return MemoryKind::Device;
  const std::optional<OwnedAllocation> allocation = findAllocation(fill.to);
  checkMemory(allocation && allocation->contains(fill.to, bytes),
              {RefusedMemory::Use::Write, fill.to, bytes});
  return allocation->kind;
}

namespace {

MemoryKind enqueue(const Fill &fill, Queue &queue) {
  const MemoryKind kind = checkFill(fill);
  if (spannedBytes(fill.extent, fill.pitch) != 0)
    queue.fill(fill);
  return kind;
}

void submit(const Fill &fill, cudaStream_t stream) { enqueue(fill, *queueOf(stream)); }

/// A GPU does not wait for a fill of device memory, so we must not wait behind a kernel, which
/// may be waiting for the host. With nothing ahead it is done so soon that programs count on it.
void submit(const Fill &fill) {
  const std::shared_ptr<Queue> queue = queueOf(nullptr);
  const bool wasIdle = queue->isIdle();
  if (enqueue(fill, *queue) != MemoryKind::Device || wasIdle)
    queue->synchronize();
}

template <typename Element> Fill elementFill(void *to, Element value, size_t count) {
  check(count <= SIZE_MAX / sizeof value && reinterpret_cast<uintptr_t>(to) % sizeof value == 0);
  return {to, {count * sizeof value}, {}, Pattern::of(value)};
}

Fill planeFill(void *to, size_t pitch, int value, size_t width, size_t height) {
  return {to, {width, height}, {pitch}, Pattern::of<uint8_t>(value)};
}

Fill boxFill(const cudaPitchedPtr &to, int value, const cudaExtent &extent) {
  return {to.ptr,
          {extent.width, extent.height, extent.depth},
          {to.pitch, to.pitch * to.ysize},
          Pattern::of<uint8_t>(value)};
}

} // namespace

void onMemset(void *devPtr, int value, size_t count) {
  submit(elementFill<uint8_t>(devPtr, value, count));
}

void onMemsetAsync(void *devPtr, int value, size_t count, cudaStream_t stream) {
  submit(elementFill<uint8_t>(devPtr, value, count), stream);
}

void onMemset2D(void *devPtr, size_t pitch, int value, size_t width, size_t height) {
  submit(planeFill(devPtr, pitch, value, width, height));
}

void onMemset2DAsync(void *devPtr, size_t pitch, int value, size_t width, size_t height,
                     cudaStream_t stream) {
  submit(planeFill(devPtr, pitch, value, width, height), stream);
}

void onMemset3D(cudaPitchedPtr devPtr, int value, cudaExtent extent) {
  submit(boxFill(devPtr, value, extent));
}

void onMemset3DAsync(cudaPitchedPtr devPtr, int value, cudaExtent extent, cudaStream_t stream) {
  submit(boxFill(devPtr, value, extent), stream);
}

void onMemsetD8(hipDeviceptr_t dst, unsigned char value, size_t count) {
  submit(elementFill(dst, value, count));
}

void onMemsetD16(hipDeviceptr_t dst, unsigned short value, size_t count) {
  submit(elementFill(dst, value, count));
}

void onMemsetD32(hipDeviceptr_t dst, int value, size_t count) {
  submit(elementFill<uint32_t>(dst, value, count));
}

void onMemsetD8Async(hipDeviceptr_t dst, unsigned char value, size_t count, hipStream_t stream) {
  submit(elementFill(dst, value, count), stream);
}

void onMemsetD16Async(hipDeviceptr_t dst, unsigned short value, size_t count, hipStream_t stream) {
  submit(elementFill(dst, value, count), stream);
}

void onMemsetD32Async(hipDeviceptr_t dst, int value, size_t count, hipStream_t stream) {
  submit(elementFill<uint32_t>(dst, value, count), stream);
}

} // namespace crosslane::cuda
