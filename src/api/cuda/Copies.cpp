// Copies of every shape, and to and from symbols. Each is checked as a box, and then queued.
#include "api/cuda/Arrays.h"
#include "api/cuda/Devices.h"
#include "api/cuda/Registry.h"
#include "api/cuda/Streams.h"
#include "api/cuda/Transfers.h"
#include "api/cuda/graphs/Capture.h"
#include "support/HostMemory.h"

namespace crosslane::cuda {
namespace {

/// The stream of an asynchronous call; none for a call that returns when the copy is made.
using Ordering = std::optional<cudaStream_t>;
constexpr Ordering blocking = std::nullopt;

using Use = RefusedMemory::Use;

enum class Place : uint8_t { Pageable, Pinned, Device };

/// What the direction of a copy claims.
struct Direction {
  bool toDevice;
  bool fromDevice;
};

Direction directionOf(cudaMemcpyKind kind) {
  if (calledAsHip() && static_cast<int>(kind) == hipMemcpyDeviceToDeviceNoCU)
    kind = cudaMemcpyDeviceToDevice;
  check(kind <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
  return {.toDevice = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice,
          .fromDevice = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice};
}

/// Refuses a range that leaves its allocation, or that is not memory at all.
Place placeOf(const void *start, size_t bytes, Touch access) {
  const std::optional<OwnedAllocation> allocation = findAllocation(start);
  checkMemory(allocation ? allocation->contains(start, bytes) : isAccessible(start, bytes, access),
              {access == Touch::Read ? Use::Read : Use::Write, start, bytes});
  if (!allocation)
    return Place::Pageable;
  const bool isOnDevice =
      allocation->kind == MemoryKind::Device || allocation->kind == MemoryKind::Managed;
  return isOnDevice ? Place::Device : Place::Pinned;
}

/// CUDA refuses to call pageable memory the device's. HIP minds only when both sides are pageable.
bool isPlausible(Direction direction, Place to, Place from) {
  if (calledAsHip() && (to != Place::Pageable || from != Place::Pageable))
    return true;
  return !(direction.toDevice && to == Place::Pageable) &&
         !(direction.fromDevice && from == Place::Pageable);
}

/// As on a GPU, an asynchronous call is done with pageable memory when it returns.
CopyMode asynchronousMode(Place to, Place from) {
  if (to == Place::Pageable || (to == Place::Pinned && from != Place::Device))
    return CopyMode::Blocking;
  return from == Place::Pageable ? CopyMode::Staged : CopyMode::Queued;
}

/// A blocking copy also follows the work of another device whose memory it touches.
void awaitOwner(const void *address) {
  if (const std::optional<OwnedAllocation> allocation = findAllocation(address);
      allocation && allocation->ordinal != currentOrdinal && allocation->kind == MemoryKind::Device)
    usableDevice(allocation->ordinal).defaultQueue().synchronize();
}

/// Gives the destination's, then the source's.
std::pair<Place, Place> checkedPlaces(const Copy &copy, cudaMemcpyKind kind) {
  const size_t written = spannedBytes(copy.extent, copy.toPitch);
  if (written == 0)
    return {Place::Device, Place::Device};
  const Direction direction = directionOf(kind);
  const Place to = placeOf(copy.to, written, Touch::Write);
  const Place from = placeOf(copy.from, spannedBytes(copy.extent, copy.fromPitch), Touch::Read);
  checkMemory(
      isPlausible(direction, to, from),
      {Use::Copy, direction.toDevice && to == Place::Pageable ? copy.to : copy.from, written});
  return {to, from};
}

void submit(const Copy &copy, cudaMemcpyKind kind, Ordering ordering) {
  const std::shared_ptr<Queue> queue = queueOf(ordering.value_or(nullptr));
  if (spannedBytes(copy.extent, copy.toPitch) == 0)
    return;
  const auto [to, from] = checkedPlaces(copy, kind);
  if (const auto capture = ordering ? nullptr : captureOf(nullptr))
    capture->refuse();
  if (!ordering && deviceCount() > 1) {
    awaitOwner(copy.from);
    awaitOwner(copy.to);
  }
  queue->copy(copy, ordering ? asynchronousMode(to, from) : CopyMode::Blocking);
}

Copy planeCopy(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width,
               size_t height) {
  const auto holdsRow = [&](size_t pitch) { return width <= pitch || (height == 1 && pitch == 0); };
  check(height == 0 || (holdsRow(dpitch) && holdsRow(spitch)),
        height == 1 ? cudaErrorInvalidValue : cudaErrorInvalidPitchValue);
  return {dst, src, {width, height}, {dpitch}, {spitch}};
}

struct BoxPlace {
  std::byte *start;
  Pitch pitch;
};

BoxPlace boxWithin(const cudaPitchedPtr &memory, const cudaPos &at, const cudaExtent &extent) {
  if (extent.height > 1 || extent.depth > 1) {
    check(extent.width <= memory.pitch, cudaErrorInvalidPitchValue);
    check(at.x <= memory.pitch - extent.width);
  }
  if (extent.depth > 1) {
    check(extent.height <= memory.ysize, cudaErrorInvalidPitchValue);
    check(at.y <= memory.ysize - extent.height);
  }
  const size_t slicePitch = memory.pitch * memory.ysize;
  check(memory.ptr != nullptr);
  return {static_cast<std::byte *>(memory.ptr) + at.x + (at.y * memory.pitch) + (at.z * slicePitch),
          {memory.pitch, slicePitch}};
}

/// Where an array takes part, widths count its texels, as does its own position.
template <typename Parameters> Copy boxCopy(Parameters parms) {
  const cudaExtent given = parms.extent;
  const auto resolve = [&](cudaArray_t handle, cudaPitchedPtr &memory, cudaPos &at) {
    if (handle == nullptr)
      return;
    const std::shared_ptr<Array> array = findArray(handle);
    const auto fits = [](size_t start, size_t length, size_t size) {
      return start <= size && length <= size - start;
    };
    check(memory.ptr == nullptr);
    memory = array->texels();
    check(fits(at.x, given.width, memory.xsize) && fits(at.y, given.height, memory.ysize) &&
          fits(at.z, given.depth, array->slices()));
    at.x *= texelBytes(array->format);
    parms.extent.width = given.width * texelBytes(array->format);
  };
  resolve(parms.srcArray, parms.srcPtr, parms.srcPos);
  resolve(parms.dstArray, parms.dstPtr, parms.dstPos);
  const cudaExtent &extent = parms.extent;
  if (extent.width == 0 || extent.height == 0 || extent.depth == 0)
    return {};
  const BoxPlace to = boxWithin(parms.dstPtr, parms.dstPos, extent);
  const BoxPlace from = boxWithin(parms.srcPtr, parms.srcPos, extent);
  return {to.start, from.start, {extent.width, extent.height, extent.depth}, to.pitch, from.pitch};
}

void submitBetweenPeers(const Copy &copy, int dstDevice, int srcDevice, Ordering ordering) {
  checkOrdinal(dstDevice);
  checkOrdinal(srcDevice);
  submit(copy, cudaMemcpyDeviceToDevice, ordering);
}

Allocation variableOf(const void *symbol) {
  usableDevice();
  if (const std::optional<Allocation> variable = findVariable(symbol))
    return *variable;
  // Host code knows a __managed__ variable by its address on the device.
  const std::optional<OwnedAllocation> managed = findAllocation(symbol);
  if (managed && managed->isGlobal && managed->kind == MemoryKind::Managed &&
      managed->base == symbol)
    return *managed;
  // Names stood for symbols until CUDA 5, and programs of that age seldom look for an error.
  if (const void *named = findVariableNamed(symbol)) {
    if (isForOldToolkit())
      return variableOf(named);
    reportError("a symbol is given by its name in quotes; remove them, or build with -arch=sm_20");
  }
  throw Refusal(cudaErrorInvalidSymbol);
}

std::byte *partOfVariable(const void *symbol, size_t offset, size_t count) {
  const Allocation variable = variableOf(symbol);
  checkMemory(offset <= variable.size && count <= variable.size - offset,
              {Use::Copy, variable.base + offset, count, variable.base, variable.size});
  return variable.base + offset;
}

void copyToSymbol(const void *symbol, const void *src, size_t count, size_t offset,
                  cudaMemcpyKind kind, Ordering ordering) {
  if (count == 0)
    return;
  const Copy copy = {partOfVariable(symbol, offset, count), src, {count}};
  check(kind == cudaMemcpyDefault || directionOf(kind).toDevice, cudaErrorInvalidMemcpyDirection);
  submit(copy, kind, ordering);
}

void copyFromSymbol(void *dst, const void *symbol, size_t count, size_t offset, cudaMemcpyKind kind,
                    Ordering ordering) {
  if (count == 0)
    return;
  const Copy copy = {dst, partOfVariable(symbol, offset, count), {count}};
  check(kind == cudaMemcpyDefault || directionOf(kind).fromDevice, cudaErrorInvalidMemcpyDirection);
  submit(copy, kind, ordering);
}

} // namespace

Copy checkedCopy(const cudaMemcpy3DParms &parms) {
  const Copy copy = boxCopy(parms);
  checkedPlaces(copy, parms.kind);
  return copy;
}

void replay(const Copy &copy, Queue &queue) {
  // A GPU's driver would read it at once.
  if (checkedPlaces(copy, cudaMemcpyDefault).second == Place::Pageable &&
      usableDevice().traits().gpu)
    queue.synchronize();
  queue.copy(copy, CopyMode::Queued);
}

void onMemcpy(void *dst, const void *src, size_t count, cudaMemcpyKind kind) {
  submit({dst, src, {count}}, kind, blocking);
}

void onMemcpyAsync(void *dst, const void *src, size_t count, cudaMemcpyKind kind,
                   cudaStream_t stream) {
  submit({dst, src, {count}}, kind, stream);
}

void onMemcpyWithStream(void *dst, const void *src, size_t count, hipMemcpyKind kind,
                        hipStream_t stream) {
  onMemcpyAsync(dst, src, count, static_cast<cudaMemcpyKind>(kind), stream);
  onStreamSynchronize(stream);
}

void onMemcpyHtoD(hipDeviceptr_t dst, const void *src, size_t count) {
  onMemcpy(dst, src, count, cudaMemcpyHostToDevice);
}

void onMemcpyDtoH(void *dst, hipDeviceptr_t src, size_t count) {
  onMemcpy(dst, src, count, cudaMemcpyDeviceToHost);
}

void onMemcpyDtoD(hipDeviceptr_t dst, hipDeviceptr_t src, size_t count) {
  onMemcpy(dst, src, count, cudaMemcpyDeviceToDevice);
}

void onMemcpyHtoDAsync(hipDeviceptr_t dst, const void *src, size_t count, hipStream_t stream) {
  onMemcpyAsync(dst, src, count, cudaMemcpyHostToDevice, stream);
}

void onMemcpyDtoHAsync(void *dst, hipDeviceptr_t src, size_t count, hipStream_t stream) {
  onMemcpyAsync(dst, src, count, cudaMemcpyDeviceToHost, stream);
}

void onMemcpyDtoDAsync(hipDeviceptr_t dst, hipDeviceptr_t src, size_t count, hipStream_t stream) {
  onMemcpyAsync(dst, src, count, cudaMemcpyDeviceToDevice, stream);
}

void onMemcpy2D(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width,
                size_t height, cudaMemcpyKind kind) {
  submit(planeCopy(dst, dpitch, src, spitch, width, height), kind, blocking);
}

void onMemcpy2DAsync(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width,
                     size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
  submit(planeCopy(dst, dpitch, src, spitch, width, height), kind, stream);
}

void onMemcpy3D(const cudaMemcpy3DParms *parms) {
  check(parms != nullptr);
  submit(boxCopy(*parms), parms->kind, blocking);
}

void onMemcpy3DAsync(const cudaMemcpy3DParms *parms, cudaStream_t stream) {
  check(parms != nullptr);
  submit(boxCopy(*parms), parms->kind, stream);
}

void onMemcpyPeer(void *dst, int dstDevice, const void *src, int srcDevice, size_t count) {
  submitBetweenPeers({dst, src, {count}}, dstDevice, srcDevice, blocking);
}

void onMemcpyPeerAsync(void *dst, int dstDevice, const void *src, int srcDevice, size_t count,
                       cudaStream_t stream) {
  submitBetweenPeers({dst, src, {count}}, dstDevice, srcDevice, stream);
}

void onMemcpy3DPeer(const cudaMemcpy3DPeerParms *parms) {
  check(parms != nullptr);
  submitBetweenPeers(boxCopy(*parms), parms->dstDevice, parms->srcDevice, blocking);
}

void onMemcpy3DPeerAsync(const cudaMemcpy3DPeerParms *parms, cudaStream_t stream) {
  check(parms != nullptr);
  submitBetweenPeers(boxCopy(*parms), parms->dstDevice, parms->srcDevice, stream);
}

void onGetSymbolAddress(void **devPtr, const void *symbol) {
  required(devPtr) = variableOf(symbol).base;
}

void onGetSymbolSize(size_t *size, const void *symbol) { required(size) = variableOf(symbol).size; }

void onMemcpyToSymbol(const void *symbol, const void *src, size_t count, size_t offset,
                      cudaMemcpyKind kind) {
  copyToSymbol(symbol, src, count, offset, kind, blocking);
}

void onMemcpyToSymbolAsync(const void *symbol, const void *src, size_t count, size_t offset,
                           cudaMemcpyKind kind, cudaStream_t stream) {
  copyToSymbol(symbol, src, count, offset, kind, stream);
}

void onMemcpyFromSymbol(void *dst, const void *symbol, size_t count, size_t offset,
                        cudaMemcpyKind kind) {
  copyFromSymbol(dst, symbol, count, offset, kind, blocking);
}

void onMemcpyFromSymbolAsync(void *dst, const void *symbol, size_t count, size_t offset,
                             cudaMemcpyKind kind, cudaStream_t stream) {
  copyFromSymbol(dst, symbol, count, offset, kind, stream);
}

} // namespace crosslane::cuda
