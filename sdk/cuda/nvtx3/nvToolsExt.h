// NVTX marks ranges for a profiler. As with NVIDIA's header, they do nothing while none is
// attached.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))
#define NVTX_NO_PUSH_POP_TRACKING (-2)

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st *nvtxDomainHandle_t;
typedef enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;
typedef enum { NVTX_MESSAGE_UNKNOWN, NVTX_MESSAGE_TYPE_ASCII } nvtxMessageType_t;

typedef struct nvtxEventAttributes_v2 {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType, reserved0;
  union {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
  } payload;
  int32_t messageType;
  union {
    const char *ascii;
  } message;
} nvtxEventAttributes_t;

#define __UNUSED __attribute__((unused))
#define __MARKS(suffix, T)                                                                         \
  static __inline__ void nvtxMark##suffix(T what __UNUSED) {}                                      \
  static __inline__ nvtxRangeId_t nvtxRangeStart##suffix(T what __UNUSED) { return 0; }            \
  static __inline__ int nvtxRangePush##suffix(T what __UNUSED) { return NVTX_NO_PUSH_POP_TRACKING; }
__MARKS(, const char *)
__MARKS(A, const char *)
__MARKS(Ex, const nvtxEventAttributes_t *)
static __inline__ int nvtxRangePop(void) { return NVTX_NO_PUSH_POP_TRACKING; }
static __inline__ void nvtxRangeEnd(nvtxRangeId_t range __UNUSED) {}

#define __NAMES(Kind, T)                                                                           \
  static __inline__ void nvtxName##Kind(T what __UNUSED, const char *name __UNUSED) {}             \
  static __inline__ void nvtxName##Kind##A(T what __UNUSED, const char *name __UNUSED) {}
struct CUstream_st;
struct CUevent_st;
__NAMES(Category, uint32_t)
__NAMES(OsThread, uint32_t)
__NAMES(CudaDevice, int)
__NAMES(CudaStream, struct CUstream_st *)
__NAMES(CudaEvent, struct CUevent_st *)
#undef __NAMES
#undef __MARKS
#undef __UNUSED
