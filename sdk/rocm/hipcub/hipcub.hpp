// hipCUB, which is CUB under AMD's name.
#pragma once

#if __CROSSLANE_WARP_SIZE__ == 64
#error "hipCUB needs warps of 32 threads here; build with --warp-size=32"
#endif

#include <cub/cub.cuh>
#include <hip/hip_runtime.h>

#define HIPCUB_WARP_THREADS 32
#define HIPCUB_DEVICE_WARP_THREADS 32
#define HIPCUB_HOST_WARP_THREADS 32
#define HipcubDebug(error) hipError_t(error)

namespace hipcub {

using namespace ::cub;

// CUB's algorithms for a whole device give CUDA's error type. These give HIP's.
#define __HIPCUB_CALL(name)                                                                        \
  template <class... Arguments> static hipError_t name(void *room, Arguments &&...arguments) {     \
    return hipError_t(Original::name(room, static_cast<Arguments &&>(arguments)...));              \
  }
#define __HIPCUB_GROUP(Group, ...)                                                                 \
  struct Group {                                                                                   \
    using Original = ::cub::Group;                                                                 \
    __VA_ARGS__                                                                                    \
  };

// clang-format off
__HIPCUB_GROUP(DeviceReduce,
  __HIPCUB_CALL(Reduce) __HIPCUB_CALL(Sum) __HIPCUB_CALL(Min) __HIPCUB_CALL(Max)
  __HIPCUB_CALL(ArgMin) __HIPCUB_CALL(ArgMax) __HIPCUB_CALL(ReduceByKey)
  __HIPCUB_CALL(TransformReduce))
__HIPCUB_GROUP(DeviceSegmentedReduce,
  __HIPCUB_CALL(Reduce) __HIPCUB_CALL(Sum) __HIPCUB_CALL(Min) __HIPCUB_CALL(Max)
  __HIPCUB_CALL(ArgMin) __HIPCUB_CALL(ArgMax))
__HIPCUB_GROUP(DeviceScan,
  __HIPCUB_CALL(InclusiveSum) __HIPCUB_CALL(ExclusiveSum) __HIPCUB_CALL(InclusiveScan)
  __HIPCUB_CALL(ExclusiveScan) __HIPCUB_CALL(InclusiveSumByKey) __HIPCUB_CALL(ExclusiveSumByKey)
  __HIPCUB_CALL(InclusiveScanByKey) __HIPCUB_CALL(ExclusiveScanByKey))
__HIPCUB_GROUP(DeviceRadixSort,
  __HIPCUB_CALL(SortKeys) __HIPCUB_CALL(SortKeysDescending) __HIPCUB_CALL(SortPairs)
  __HIPCUB_CALL(SortPairsDescending))
__HIPCUB_GROUP(DeviceSegmentedRadixSort,
  __HIPCUB_CALL(SortKeys) __HIPCUB_CALL(SortKeysDescending) __HIPCUB_CALL(SortPairs)
  __HIPCUB_CALL(SortPairsDescending))
__HIPCUB_GROUP(DeviceSegmentedSort,
  __HIPCUB_CALL(SortKeys) __HIPCUB_CALL(SortKeysDescending) __HIPCUB_CALL(SortPairs)
  __HIPCUB_CALL(SortPairsDescending) __HIPCUB_CALL(StableSortKeys) __HIPCUB_CALL(StableSortPairs))
__HIPCUB_GROUP(DeviceMergeSort,
  __HIPCUB_CALL(SortKeys) __HIPCUB_CALL(SortPairs) __HIPCUB_CALL(StableSortKeys)
  __HIPCUB_CALL(StableSortPairs))
__HIPCUB_GROUP(DeviceSelect,
  __HIPCUB_CALL(Flagged) __HIPCUB_CALL(If) __HIPCUB_CALL(Unique) __HIPCUB_CALL(UniqueByKey))
__HIPCUB_GROUP(DevicePartition,
  __HIPCUB_CALL(Flagged) __HIPCUB_CALL(If))
__HIPCUB_GROUP(DeviceRunLengthEncode,
  __HIPCUB_CALL(Encode) __HIPCUB_CALL(NonTrivialRuns))
__HIPCUB_GROUP(DeviceHistogram,
  __HIPCUB_CALL(HistogramEven) __HIPCUB_CALL(HistogramRange))
// clang-format on
#undef __HIPCUB_GROUP
#undef __HIPCUB_CALL

} // namespace hipcub
