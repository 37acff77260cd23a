// NVTX marks ranges for `crosslane profile`. At other times they do nothing.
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
// Weak, since a program need not link anything for NVTX.
#ifdef __cplusplus
extern "C" {
#endif
__attribute__((weak)) void __crosslane_mark(const char *);
__attribute__((weak)) int __crosslane_push_range(const char *);
__attribute__((weak)) int __crosslane_pop_range(void);
__attribute__((weak)) uint64_t __crosslane_start_range(const char *);
__attribute__((weak)) void __crosslane_end_range(uint64_t);
#ifdef __cplusplus
}
#endif

#define __MARKS(suffix, T, text)                                                                   \
  static __inline__ void nvtxMark##suffix(T what) {                                                \
    if (__crosslane_mark)                                                                          \
      __crosslane_mark(text);                                                                      \
  }                                                                                                \
  static __inline__ nvtxRangeId_t nvtxRangeStart##suffix(T what) {                                 \
    return __crosslane_start_range ? __crosslane_start_range(text) : 0;                            \
  }                                                                                                \
  static __inline__ int nvtxRangePush##suffix(T what) {                                            \
    return __crosslane_push_range ? __crosslane_push_range(text) : NVTX_NO_PUSH_POP_TRACKING;      \
  }
__MARKS(, const char *, what)
__MARKS(A, const char *, what)
__MARKS(Ex, const nvtxEventAttributes_t *,
        what->messageType == NVTX_MESSAGE_TYPE_ASCII ? what->message.ascii : "")
static __inline__ int nvtxRangePop(void) {
  return __crosslane_pop_range ? __crosslane_pop_range() : NVTX_NO_PUSH_POP_TRACKING;
}
static __inline__ void nvtxRangeEnd(nvtxRangeId_t range) {
  if (__crosslane_end_range)
    __crosslane_end_range(range);
}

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
