// The part of NVML that describes devices, over the runtime API. No sensor is read, so those calls
// return NVML_ERROR_NOT_SUPPORTED, as they do for a GPU that lacks one.
#pragma once

#include <cuda_runtime_api.h>
#include <stdio.h>

#define NVML_API_VERSION 12
#define NVML_DEVICE_NAME_BUFFER_SIZE 64
#define NVML_DEVICE_NAME_V2_BUFFER_SIZE 96

typedef enum {
  NVML_SUCCESS = 0,
  NVML_ERROR_UNINITIALIZED = 1,
  NVML_ERROR_INVALID_ARGUMENT = 2,
  NVML_ERROR_NOT_SUPPORTED = 3,
  NVML_ERROR_NOT_FOUND = 6,
  NVML_ERROR_INSUFFICIENT_SIZE = 7,
  NVML_ERROR_UNKNOWN = 999
} nvmlReturn_t;
typedef enum { NVML_CLOCK_GRAPHICS, NVML_CLOCK_SM, NVML_CLOCK_MEM } nvmlClockType_t;
typedef enum { NVML_TEMPERATURE_GPU } nvmlTemperatureSensors_t;
// One more than the runtime's number for it.
typedef struct nvmlDevice_st *nvmlDevice_t;

static __inline__ const char *nvmlErrorString(nvmlReturn_t result) {
  return result == NVML_SUCCESS                   ? "no error"
         : result == NVML_ERROR_INVALID_ARGUMENT  ? "an argument is not valid"
         : result == NVML_ERROR_NOT_SUPPORTED     ? "Crosslane reads no sensors"
         : result == NVML_ERROR_NOT_FOUND         ? "there is no such device"
         : result == NVML_ERROR_INSUFFICIENT_SIZE ? "the buffer is too short"
                                                  : "the device cannot be used";
}

static __inline__ nvmlReturn_t nvmlDeviceGetCount(unsigned *count) {
  if (!count)
    return NVML_ERROR_INVALID_ARGUMENT;
  return cudaGetDeviceCount((int *)count) ? NVML_ERROR_UNKNOWN : NVML_SUCCESS;
}

static __inline__ nvmlReturn_t nvmlInit(void) {
  unsigned count;
  return nvmlDeviceGetCount(&count);
}

static __inline__ nvmlReturn_t nvmlShutdown(void) { return NVML_SUCCESS; }

static __inline__ nvmlReturn_t nvmlDeviceGetHandleByIndex(unsigned index, nvmlDevice_t *device) {
  unsigned count;
  if (!device || nvmlDeviceGetCount(&count) || index >= count)
    return NVML_ERROR_INVALID_ARGUMENT;
  *device = (nvmlDevice_t)((size_t)index + 1);
  return NVML_SUCCESS;
}

static __inline__ nvmlReturn_t nvmlDeviceGetHandleByPciBusId(const char *id, nvmlDevice_t *device) {
  int index;
  return cudaDeviceGetByPCIBusId(&index, id) ? NVML_ERROR_NOT_FOUND
                                             : nvmlDeviceGetHandleByIndex(index, device);
}

static __inline__ nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char *name, unsigned length) {
  struct cudaDeviceProp properties;
  if (!name || cudaGetDeviceProperties(&properties, (int)(size_t)device - 1))
    return NVML_ERROR_INVALID_ARGUMENT;
  return (unsigned)snprintf(name, length, "%s", properties.name) < length
             ? NVML_SUCCESS
             : NVML_ERROR_INSUFFICIENT_SIZE;
}

static __inline__ nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t device, nvmlClockType_t clock,
                                                      unsigned *megahertz) {
  int kilohertz;
  if (!megahertz || cudaDeviceGetAttribute(&kilohertz,
                                           clock == NVML_CLOCK_MEM ? cudaDevAttrMemoryClockRate
                                                                   : cudaDevAttrClockRate,
                                           (int)(size_t)device - 1))
    return NVML_ERROR_INVALID_ARGUMENT;
  *megahertz = kilohertz / 1000;
  return NVML_SUCCESS;
}

#define __SENSOR(name, ...)                                                                        \
  static __inline__ nvmlReturn_t nvmlDeviceGet##name(__attribute__((unused)) nvmlDevice_t device,  \
                                                     __VA_ARGS__ __attribute__((unused))) {        \
    return NVML_ERROR_NOT_SUPPORTED;                                                               \
  }
__SENSOR(PowerUsage, unsigned *milliwatts)
__SENSOR(FanSpeed, unsigned *percent)
__SENSOR(Temperature, __attribute__((unused)) nvmlTemperatureSensors_t sensor, unsigned *degrees)
#undef __SENSOR

#define nvmlInit_v2 nvmlInit
#define nvmlDeviceGetCount_v2 nvmlDeviceGetCount
#define nvmlDeviceGetHandleByIndex_v2 nvmlDeviceGetHandleByIndex
#define nvmlDeviceGetMaxClockInfo nvmlDeviceGetClockInfo
